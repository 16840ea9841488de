// A table: the game's own felt, and the placard, messages, rail and fairness check that all share.

import * as api from "../api.js";
import { kindOfMoney, shortName, sizeOfWin } from "../descriptions.js";
import { ask, el, fill, write } from "../dom.js";
import { formatClock, t } from "../language.js";
import { needsReload } from "../loading.js";
import { BRIEF, formatAmount, formatWithCode } from "../money.js";
import { playSession } from "../play-session.js";
import { rulesOf } from "../rules.js";
import { site } from "../site.js";
import { sound } from "../sound.js";
import { wallets } from "../wallets.js";
import { loadDeck } from "./cards.js";
import { cheerRound, showRareWin } from "./cheers.js";
import { cloth } from "./cloth.js";
import { fairPlay } from "./fair-play.js";
import { help } from "./help.js";
import { messages } from "./messages.js";
import { rail } from "./rail.js";
import { Seat } from "./seat.js";

/** The clock shows only once an open round has this little time left. */
const CLOCK_SECONDS = 5 * 60;

/** `found` is the server's state, and `feltOf(seat)` makes the game's felt. */
export async function room({ found, game, feltOf, signal, reopen }) {
  const { table } = found;
  const seat = new Seat(table, game, signal);
  seat.sitDown(found);
  if (seat.round || needsReload) await loadDeck();
  else loadDeck().catch(() => signal.aborted || reopen());
  if (signal.aborted) return null;
  if (seat.playing && seat.round.currency !== seat.currency) {
    wallets.use((seat.currency = seat.round.currency));
    seat.say(t("table.finish_first", { currency: seat.currency }));
  }
  if (!seat.limit && !seat.playing) throw new api.Refusal({ code: "currency_not_offered" });

  const surface = el(`div.table.${table.game}.${table.class}`, { onclick: () => sound.wake() });
  const [said, fair, timer] = [messages(seat), fairPlay(seat), countdown(seat, signal)];
  const [guide, whose] = [help(seat), el("p.tag")];
  let [parts, printed, printing, waiting] = [[], null, null, null];

  /** Draws all that shows the rules or the limits. */
  function print() {
    const hadFocus = surface.contains(document.activeElement);
    printing?.abort();
    printing = new AbortController();
    const [felt, bar] = (parts = [
      feltOf(seat),
      rail(seat, AbortSignal.any([signal, printing.signal])),
    ]);
    const top = placard(seat, whose, timer.element, fair.seal);
    fill(surface, top, cloth(felt, said.element), bar.element);
    if (hadFocus) surface.querySelector(".field").focus({ preventScroll: true });
  }

  function draw() {
    if (signal.aborted) return;
    // A round in another currency was opened here from somewhere else.
    if (seat.round && seat.round.currency !== seat.currency) return reopen();
    const before = printed;
    printed = JSON.stringify([seat.activeRules.rule_set, seat.limit]);
    if (printed !== before) {
      print();
      if (before && !seat.round && seat.limit) tellOfNewRules(seat);
    }
    for (const part of [...parts, said, fair, timer, guide]) part.draw();
    clearTimeout(waiting);
    const wait = playSession.waitAt(seat.table);
    if (wait) waiting = setTimeout(draw, 1000 * wait);
    write(whose, seat.isFree ? t("free.tag") : kindOfMoney(seat.wallet));
    surface.classList.toggle("free", seat.isFree);
    surface.ariaBusy = seat.busy;
    surface.classList.toggle("won", Boolean(sizeOfWin(seat.round)));
    site.roundIsOn(seat.busy || seat.playing);
  }

  seat.onchange = draw;
  seat.onsettled = (round, bets) => {
    cheerRound(seat, round, said.banner);
    return showRareWin(seat, round, bets, surface.querySelector(".felt"));
  };
  wallets.changed.add(draw, signal);
  wallets.beforeShowing = (totals) => seat.follow(totals);
  playSession.changed.add(draw, signal);
  site.changed.add(draw, signal);
  signal.addEventListener("abort", () => site.roundIsOn(false));
  seat.start();
  draw();
  return el("div.room", surface, el("div.panels", guide.element, fair.panel));
}

/** Shows all the new rules in a dialog, since the felt has room for only some of them. */
function tellOfNewRules({ game, table, limit, currency, signal }) {
  const more = rulesOf(game, table);
  more.querySelector("details").open = true;
  const range = {
    minimum: formatAmount(limit.minimum),
    maximum: formatWithCode(limit.maximum, currency),
  };
  const [title, text] = [t("refusal.rules_changed"), t("table.new_rules", range)];
  ask({ title, text, more, no: t("table.understood"), signal });
}

function placard({ table, limit }, whose, ...status) {
  const range =
    limit &&
    `${formatAmount(limit.minimum, BRIEF)}–${formatWithCode(limit.maximum, limit.currency, BRIEF)}`;
  return el(
    "div.placard",
    el("div", el("h1", t(`game.${table.game}`)), el("p", shortName(table)), whose),
    el("div", el("p.range", range), status),
  );
}

/** The time until the house finishes an open round. */
function countdown(seat, signal) {
  const element = el("p.countdown", { role: "timer" });
  function draw() {
    const left = seat.playing ? Math.max(0, api.secondsUntil(seat.round.expires_at)) : Infinity;
    write(element, left < CLOCK_SECONDS && t("table.time_limit", { time: formatClock(left) }));
    element.classList.toggle("urgent", left < 60);
  }
  const ticking = setInterval(draw, 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { element, draw };
}
