// The buttons on the rail: those for betting, or, while there is a choice, those for deciding.

import { el, fill } from "../dom.js";
import { t } from "../language.js";
import { formatAmount, sum, units } from "../money.js";

/** A button that stays focusable while it is disabled, so that keyboard focus is not lost. */
export function control(label, act, { primary = false, usable }) {
  const element = el(primary ? "button.primary" : "button", { onclick: () => usable() && act() });
  let drawn = null;
  function draw() {
    const [words, amount] = [label()].flat();
    element.ariaDisabled = !usable();
    // Text that is replaced under a finger can lose its tap.
    if (drawn === (drawn = `${words} ${amount}`)) return;
    fill(element, words, amount && [" ", el("small", amount)]);
  }
  return { element, draw };
}

/** A cost for a button. It is never a bare whole number, since "Call 1" would read as box 1. */
const price = (seat, amount) =>
  amount > 0 &&
  (seat.wallet.digits ? formatAmount(seat.decimal(amount)) : seat.formatWithCode(amount));

/** One press that takes `action` on every box that is still open. */
function forAllBoxes(seat, { action, label }) {
  const offered = () => seat.choices.filter((choice) => choice.action === action);
  const isSeveral = () => offered().length > 1;
  const cost = () => sum(offered().map((choice) => units(choice.cost)));
  const button = control(
    () => [label, isSeveral() && price(seat, cost())],
    () => seat.decide(...offered()),
    { usable: () => seat.canDecide && isSeveral() },
  );
  button.element.classList.add("all");
  return { ...button, isSeveral };
}

/**
 * `confirm` may ask the player something before a deal, and resolves to whether to go on.
 * `forAll` is `{action, label}`, for a game in which one press may decide several boxes.
 */
export function buttons(seat, { actions, forAll, extra = [], confirm }) {
  const offered = (action) =>
    seat.choices.find((choice) => choice.action === action && choice.box === seat.decidingBox);
  const rebet = control(
    () => t("button.rebet"),
    () => seat.rebet(),
    { usable: () => seat.canRebet },
  );
  const betting = [
    control(
      () => t("button.clear"),
      () => seat.clear(),
      { usable: () => seat.betting && seat.placed.length > 0 },
    ),
    ...extra,
    rebet,
    control(
      () =>
        seat.canDealAgain ? [t("button.again"), price(seat, seat.lastStake)] : t("button.deal"),
      () => seat.deal(confirm),
      { primary: true, usable: () => seat.canDeal },
    ),
  ];
  const deciding = actions.map((action) =>
    control(
      () => {
        const cost = offered(action)?.cost ?? "0";
        return [t(`action.${seat.table.game}.${action}`), price(seat, units(cost))];
      },
      () => seat.decide(offered(action)),
      { primary: action === actions.at(-1), usable: () => seat.canDecide },
    ),
  );
  // It comes first, so that it is never where Deal was.
  const all = forAll && forAllBoxes(seat, forAll);
  if (all) deciding.unshift(all);
  const element = el(
    "div.buttons",
    [...betting, ...deciding].map((button) => button.element),
  );
  let [isDeciding, showsAll] = [false, false];

  function draw() {
    // While cards are dealt and bets are paid, the last row stays. So a press too many hits a
    // button that is off, and not a new one in its place.
    if (seat.choices.length || seat.betting) isDeciding = !seat.betting;
    // Once shown it stays for the round, so that the other buttons do not move under a finger.
    showsAll = isDeciding && (showsAll || all?.isSeveral());
    const focused = document.activeElement;
    element.classList.toggle("deciding", isDeciding);
    for (const button of betting) button.element.hidden = isDeciding;
    for (const button of deciding) button.element.hidden = !isDeciding;
    if (all) all.element.hidden = !showsAll;
    for (const button of [...betting, ...deciding]) button.draw();
    if (element.contains(focused) && focused.hidden) {
      (isDeciding ? deciding.at(-1) : rebet).element.focus({ preventScroll: true });
    }
  }
  return { element, draw };
}
