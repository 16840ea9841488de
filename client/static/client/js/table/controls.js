// The controls that both games' tables share: betting fields and the buttons on the rail.

import { el, fill } from "../dom.js";
import { sum, units } from "../money.js";
import { betResult, title } from "../words.js";
import { inChips, pile } from "./chips.js";

/** A place for one bet. It shows chips not yet dealt, or else the round's bet and its result. */
export function field(seat, { box, spot, label, name, onclick, usable }) {
  const content = el("span.stake");
  const element = el(
    `${onclick ? "button" : "div"}.field.${spot}`,
    el("span.printed", label),
    content,
  );
  if (onclick) element.addEventListener("click", (event) => usable() && onclick(event));
  else element.setAttribute("role", "img");
  let drawn = null;

  function draw() {
    const bet = seat.betOn(box, spot);
    const chips = bet ? inChips(units(bet.stake), seat.denominations) : seat.chipsOn(box, spot);
    const result = bet?.result ? betResult(bet) : [];
    const description = [chips.length ? seat.show(sum(chips)) : "empty", ...result].join(", ");
    if (onclick) element.ariaDisabled = !usable();
    if (description === drawn) return;
    drawn = description;
    element.setAttribute("aria-label", `${name}: ${description}`);
    element.dataset.result = bet?.result ?? "";

    const winnings = bet?.result ? units(bet.payout) - units(bet.stake) : 0;
    fill(
      content,
      chips.length > 0 && pile(chips, seat.limit.digits),
      winnings > 0 &&
        el("span.winnings", pile(inChips(winnings, seat.denominations), seat.limit.digits)),
      result.length > 0 &&
        el(
          "span.result",
          result.map((line) => el("span", line)),
        ),
    );
  }
  return { element, draw };
}

/** A button that stays focusable while it is disabled, so that keyboard focus is not lost. */
export function control(label, act, { primary = false, usable }) {
  const element = el(primary ? "button.primary" : "button", label);
  element.addEventListener("click", (event) => usable() && act(event));
  return { element, draw: () => (element.ariaDisabled = !usable()) };
}

/**
 * A button that ignores the second click of a double click. The betting and decision buttons
 * replace each other, so that click could land on a different button.
 */
function move(label, act, options) {
  return control(label, (event) => event.detail !== 2 && act(), options);
}

/**
 * The rail's buttons: those for betting, or, while there is a choice, one for each of `actions`.
 * `box()` says which box is being decided.
 */
export function buttons(seat, { actions, box, extra = [], confirm }) {
  const offered = (action) =>
    seat.round?.actions.find((choice) => choice.action === action && choice.box === box());
  const anything = () => seat.betting && (seat.placed.length > 0 || seat.round !== null);
  const rebet = move("Rebet", () => seat.rebet(), { usable: () => seat.canRebet });
  const betting = [
    move("Clear Bets", () => seat.clear(), { usable: anything }),
    ...extra,
    rebet,
    move("Deal", () => seat.deal(confirm), { primary: true, usable: () => seat.betting }),
  ];
  const deciding = actions.map((action) =>
    move(title(action), () => seat.decide(offered(action)), {
      primary: action === actions.at(-1),
      usable: () => !seat.busy,
    }),
  );
  const element = el(
    "div.buttons",
    [...betting, ...deciding].map((button) => button.element),
  );

  function draw() {
    const focused = document.activeElement;
    for (const button of betting) button.element.hidden = seat.playing;
    actions.forEach((action, index) => {
      const choice = offered(action);
      const cost = choice && units(choice.cost) > 0 && el("small", ` ${choice.cost}`);
      fill(deciding[index].element, title(action), cost).hidden = !choice;
    });
    for (const button of [...betting, ...deciding]) button.draw();
    if (element.contains(focused) && focused.hidden) {
      (seat.playing ? deciding.at(-1) : rebet).element.focus({ preventScroll: true });
    }
  }
  return { element, draw };
}
