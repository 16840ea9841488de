// The rail, which is the same at every table: the chips and the buttons for betting, or, while
// there is a choice, those for deciding. Each button has a key.

import { icon } from "../deck/svg.js";
import { el, fill } from "../dom.js";
import { countPresses } from "../gestures.js";
import { t } from "../language.js";
import { formatAmount, sum, units } from "../money.js";
import { rack } from "./chips.js";
import { freeStrip } from "./free-play.js";

const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  clear: "M6 6l12 12M18 6 6 18",
  double: "m3 10 7 8m0-8-7 8M14 9.5c0-5 7-4.5 6.5 0-.5 3-6.5 4.5-6.5 8.5h7",
  rebet: "M4 11a8 8 0 0 1 14-4l2 2m0-5v5h-5M20 13a8 8 0 0 1-14 4l-2-2m0 5v-5h5",
};
// No key both bets and decides, so one that comes late does nothing.
const BETTING_KEYS = { undo: "U", clear: "L", double: "X", rebet: "B", deal: "N" };

/**
 * `game.buttons(rules)` gives the `keys` of its actions, and where they go. `pairs` are the two
 * large buttons at each stage of a round. `more` stand beside the last pair, and so does `forAll`:
 * `{action, label, key}`, one press that decides every open box.
 */
export function rail(seat, signal) {
  const { keys, pairs, more = [], forAll } = seat.game.buttons(seat.activeRules.rules);
  const [chips, strip] = [rack(seat), freeStrip(seat)];
  const betting = bettingButtons(seat);
  const stages = pairs.map((pair) =>
    pair.map((action, at) => decision(seat, action, keys[action], { primary: at === 1 })),
  );
  const extras = more.map((action) => decision(seat, action, keys[action]));
  const all = forAll && forAllBoxes(seat, forAll);
  const rows = { more: all ? [all] : extras, main: [...betting, ...stages.flat()] };
  const buttons = [...rows.more, ...rows.main];
  const elements = (row) => row.map((button) => button.element);
  const element = el(
    "div.rail",
    chips.element,
    strip.element,
    el("div.buttons.more", elements(rows.more)),
    el("div.buttons", elements(rows.main)),
  );
  let [stage, showsAll] = [null, false];

  function draw() {
    // While cards are dealt and bets are paid, the last row stays. So a press too many hits a
    // button that is off, and not a new one in its place.
    const isOffered = (action) => seat.choices.some((choice) => choice.action === action);
    if (seat.betting) stage = null;
    else if (seat.choices.length) stage = stages[pairs.findIndex((pair) => pair.some(isOffered))];
    // Once shown it stays for the round, so that the other buttons do not move under a finger.
    showsAll = Boolean(stage) && (showsAll || all?.isSeveral());
    const shown = [...(stage ?? betting), showsAll && all];
    if (stage && stage === stages.at(-1)) shown.push(...extras);

    const focused = document.activeElement;
    element.classList.toggle("deciding", Boolean(stage));
    for (const button of buttons) {
      button.element.hidden = !shown.includes(button);
      button.draw();
    }
    chips.element.hidden = seat.isFree;
    chips.draw();
    strip.draw();
    if (element.contains(focused) && focused.closest("[hidden]")) {
      (stage?.at(-1) ?? betting.at(-2)).element.focus({ preventScroll: true });
    }
  }

  function onkeydown({ key, target, repeat, altKey, ctrlKey, metaKey }) {
    const isAtTable = target === document.body || target.closest(".table");
    if (repeat || altKey || ctrlKey || metaKey || !isAtTable || !element.isConnected) return;
    if (document.querySelector("dialog")) return;
    const isItsKey = (it) => it.ariaKeyShortcuts === key.toUpperCase() && !it.closest("[hidden]");
    [...element.querySelectorAll("button")].find(isItsKey)?.click();
  }
  addEventListener("keydown", onkeydown, { signal });
  return { element, draw };
}

function bettingButtons(seat) {
  const tool = (name, act, usable) =>
    control(() => t(`button.${name}`), act, { key: BETTING_KEYS[name], path: ICONS[name], usable });
  const undo = tool(
    "undo",
    () => seat.undo(),
    () => seat.canUndo,
  );
  countPresses(undo.element);
  return [
    undo,
    tool(
      "clear",
      () => seat.clear(),
      () => seat.canClear,
    ),
    tool(
      "double",
      () => seat.double(),
      () => seat.canDouble,
    ),
    tool(
      "rebet",
      () => seat.rebet(),
      () => seat.canRebet,
    ),
    control(
      () =>
        seat.canDealAgain ? [t("button.again"), price(seat, seat.lastStake)] : t("button.deal"),
      () => seat.deal(),
      { key: BETTING_KEYS.deal, primary: true, usable: () => seat.canDeal },
    ),
  ];
}

function decision(seat, action, key, { primary } = {}) {
  const offered = () =>
    seat.choices.find((choice) => choice.action === action && choice.box === seat.decidingBox);
  return control(
    () => [t(`action.${seat.table.game}.${action}`), price(seat, units(offered()?.cost ?? "0"))],
    () => seat.decide(offered()),
    { key, primary, usable: () => seat.canDecide && Boolean(offered()) },
  );
}

function forAllBoxes(seat, { action, label, key }) {
  const offered = () => seat.choices.filter((choice) => choice.action === action);
  const isSeveral = () => offered().length > 1;
  const cost = () => sum(offered().map((choice) => units(choice.cost)));
  const button = control(
    () => [label, isSeveral() && price(seat, cost())],
    () => seat.decide(...offered()),
    { key, usable: () => seat.canDecide && isSeveral() },
  );
  return { ...button, isSeveral };
}

/** A button that stays focusable while it is disabled, so that keyboard focus is not lost. */
function control(label, act, { key, path, primary = false, usable }) {
  const attributes = { "aria-keyshortcuts": key, onclick: () => usable() && act() };
  const element = el(primary ? "button.primary" : path ? "button.tool" : "button", attributes);
  let drawn = null;
  function draw() {
    const [words, amount] = [label()].flat();
    element.ariaDisabled = !usable();
    // Text that is replaced under a finger can lose its tap.
    if (drawn === (drawn = `${words} ${amount}`)) return;
    // On a phone a tool shows only its icon.
    if (path) element.title = element.ariaLabel = words;
    fill(element, path && icon(path), el("span", words), amount && [" ", el("small", amount)]);
  }
  return { element, draw };
}

/** A cost for a button. It is never a bare whole number, since "Call 1" would read as box 1. */
function price(seat, amount) {
  if (!amount) return null;
  if (seat.isFree) return t("free.price");
  return seat.wallet.digits ? formatAmount(seat.decimal(amount)) : seat.formatWithCode(amount);
}
