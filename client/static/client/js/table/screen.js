// A table: the game's own felt, with the messages and the fairness check that all games share.

import * as api from "../api.js";
import { announce, el, facts, fill, labelled } from "../dom.js";
import { check } from "../fairness.js";
import { GAMES } from "../games/index.js";
import { net } from "../money.js";
import { refill, rulesOf } from "../screens/lobby.js";
import { session } from "../session.js";
import { thisTab } from "../storage.js";
import { betResult, roundResult, title } from "../words.js";
import { ignoreHeldPresses, seen } from "./presses.js";
import { Seat } from "./seat.js";

export async function table({ id, signal, reopen }) {
  const table = await api.get(`tables/${id}`);
  const game = GAMES[table.game];
  if (!game) throw new api.Refusal({ detail: "This game cannot be played in the browser." });
  const seat = new Seat(table, game, signal);
  await seat.sitDown();
  // The player has left this screen, so do not switch their wallet below.
  if (signal.aborted) return null;
  if (seat.playing && seat.round.currency !== seat.currency) {
    session.use((seat.currency = seat.round.currency));
    seat.notice = `Finish your ${seat.currency} round first.`;
  }
  if (!seat.limit) throw new api.Refusal({ detail: `This table takes no ${seat.currency}.` });

  const banner = el("p.banner");
  const notice = el("p.notice", { role: "alert" });
  const verdict = el("p.verdict", { "aria-live": "polite" });
  const seeds = el("div");
  const surface = el(`div.table.${table.game}.${table.class}`);
  const felt = game.felt(seat, { surface, messages: el("div.messages", banner, notice), signal });
  fill(surface, el("div.felt", felt.layout, verdict), el("div.rail", felt.rail));
  let shown;

  function draw() {
    if (signal.aborted) return;
    const { round } = seat;
    // A round in another currency was opened here from somewhere else.
    if (round && round.currency !== seat.currency) return reopen();
    const ended = round && !seat.playing;
    felt.draw();
    surface.ariaBusy = seat.busy;
    surface.classList.toggle("won", Boolean(ended) && net(round) > 0);
    if (notice.textContent !== seat.notice) fill(notice, seat.notice);
    if (round) fill(banner, ended ? roundResult(round) : felt.prompt());
    else
      fill(
        banner,
        seat.placed.length ? `Total bet ${seat.spell(seat.total())}` : "Place your bets",
      );
    fill(seeds, seedFacts(seat));

    if (!round && seat.placed.length && !seat.busy) announce(banner.textContent);
    if (round === shown) return;
    if (round) announce(`${news(round, shown, game)} ${banner.textContent}`);
    shown = round;
    fill(verdict).dataset.verdict = "";
    if (ended) showVerdict(round);
  }

  async function showVerdict(round) {
    let found = await check(round, table.rules);
    // The table's number of decks may differ from the round's, so check a mismatch again with the
    // rules in the round's receipt.
    if (found.verdict === "mismatch") {
      fill(verdict, found.text).dataset.verdict = found.verdict;
      found = await check(round, (await api.get(`rounds/${round.id}/receipt`)).rules);
    }
    if (round === shown) fill(verdict, found.text).dataset.verdict = found.verdict;
  }

  seat.onchange = draw;
  seat.seen = (change) => seen(surface, change);
  ignoreHeldPresses(surface, seat);
  if (seat.playing) seat.pause({ newCards: true });
  draw();
  const { play_money } = session.wallet;
  return el(
    "div.room",
    el(
      "div.placard",
      el("h1", game.name),
      el(
        "p",
        `${title(table.tier)} · ${seat.limit.minimum}–${seat.limit.maximum} ${seat.currency}`,
      ),
      el("p.tag", play_money ? "Play money" : "Real money"),
    ),
    surface,
    el(
      "div.panels",
      el(
        "section.panel",
        el("h2", "How to play"),
        el("p", felt.help),
        rulesOf(table),
        play_money && refill(),
      ),
      el("section.panel", el("h2", "Fair play"), ownSeed(), seeds),
    ),
  );
}

/** For a screen reader: the cards, and each bet that has been settled since `before`. */
function news(round, before, game) {
  const known = (bet) =>
    before?.id === round.id &&
    before.bets.some((old) => old.box === bet.box && old.spot === bet.spot && old.result);
  const settled = round.bets.filter((bet) => bet.result && !known(bet));
  const results = settled.map((bet) => `${game.betName(bet)}: ${betResult(bet).join(", ")}.`);
  return [game.describe(round), ...results].join(" ");
}

function ownSeed() {
  const input = el("input", {
    value: thisTab.get("client seed"),
    maxlength: 64,
    placeholder: "A fresh random one for each round",
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => thisTab.set("client seed", input.value),
  });
  return [
    el(
      "p",
      "The casino commits to a secret seed before you bet, and your seed is mixed in. When the round ",
      "ends, this page deals it again from the two. If you choose your own seed, change it every round.",
    ),
    labelled("Your own seed", input),
  ];
}

function seedFacts({ round, playing, commitment }) {
  const code = (text) => text && el("code", text);
  return facts({
    "This round's commitment": code(round?.fairness.commitment),
    "Your seed": code(round?.fairness.client_seed),
    "The casino's seed": code(round?.fairness.server_seed),
    "Next commitment": !playing && code(commitment),
  });
}
