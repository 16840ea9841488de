// The table of a linked round: its game's own felt, with buttons to step through it.

import { gainOf, shortName, sizeOfWin } from "../descriptions.js";
import { announce, el, fill, write } from "../dom.js";
import { countPresses } from "../gestures.js";
import { t } from "../language.js";
import { formatAmount, formatWithCode, sum, units } from "../money.js";
import { cloth } from "../table/cloth.js";
import { nameOfStep } from "./record.js";

export function table(playback, feltOf) {
  const { linked, game } = playback;
  const [{ table: slug, currency, free_bet }] = linked.steps;
  const [headline, sums, progress] = [el("b"), el("span"), el("p.progress")];
  const messages = el("div.messages", el("p.banner", headline, " ", sums));
  const controls = buttons(playback);
  const placard = el(
    "div.placard",
    el(
      "div",
      el("h1", t(`game.${linked.game}`)),
      el("p", shortName({ slug, name: linked.table_name, game: linked.game })),
      el("p.tag", t(free_bet ? "free.tag" : linked.play_money ? "wallet.play" : "wallet.real")),
    ),
    el("div", el("p", t("link.recording"))),
  );
  const surface = el(
    `div.table.${linked.game}.${linked.table_class}`,
    placard,
    el("div.felt"),
    el("div.rail", progress, controls.element),
  );
  let felt = null;

  function lines() {
    const { round, decidingBox, isDealing } = playback;
    if (isDealing) return [nameOfStep(linked, playback.step)];
    if (round && !playback.playing) return result(round);
    if (round) return [game.prompt(round, decidingBox)];
    const total = playback.decimal(sum(playback.openingBets.map((bet) => units(bet.stake))));
    return [t("table.total", { amount: formatWithCode(total, currency) })];
  }

  playback.onjump = () => {
    felt = feltOf(playback);
    felt.draw();
    surface.querySelector(".felt").replaceWith(cloth(felt, messages));
  };
  playback.onchange = () => {
    const { round, step, lastStep, isDealing } = playback;
    const [first, second] = lines();
    write(headline, first);
    write(sums, second);
    const place = { step: step + 1, steps: lastStep + 1, name: nameOfStep(linked, step) };
    fill(progress, t("link.step", place));
    felt.draw();
    controls.draw();
    surface.ariaBusy = isDealing;
    surface.classList.toggle("won", Boolean(sizeOfWin(round)));
    if (!isDealing) announce([round && game.describe(round), first, second].join(" "));
  };
  playback.onjump();
  playback.onchange();
  return surface;
}

/** A headline and the sums behind it, for a reader who may not be the player. */
function result(round) {
  const { staked, paid } = round.void ?? round;
  const sums = t("round.sums", { staked: formatAmount(staked), paid: formatAmount(paid) });
  if (round.void) return [t("round.void"), `${sums} ${t("link.undone")}`];
  const gain = gainOf(round);
  const amount = formatWithCode(gain.replace("-", ""), round.currency);
  const headline = units(gain) > 0 ? "link.won" : units(gain) < 0 ? "link.lost" : "round.even";
  return [t(headline, { amount }), round.free_bet ? t("free.was_free") : sums];
}

function buttons(playback) {
  function button(selector, label, act, usable = () => true) {
    const element = el(selector, { onclick: () => usable() && act() });
    countPresses(element);
    const draw = () => {
      element.ariaDisabled = !usable();
      write(element, label());
    };
    return { element, draw };
  }
  const all = [
    button(
      "button",
      () => t("link.back"),
      () => playback.back(),
      () => playback.step > 0,
    ),
    button(
      "button",
      () => t("link.next"),
      () => playback.next(),
      () => playback.step < playback.lastStep,
    ),
    button(
      "button.primary",
      () => t(playback.isRunning ? "link.pause" : "link.play"),
      () => (playback.isRunning ? playback.pause() : playback.play()),
    ),
  ];
  const elements = all.map((it) => it.element);
  return { element: el("div.buttons", elements), draw: () => all.forEach((it) => it.draw()) };
}
