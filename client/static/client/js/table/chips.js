import { el } from "../dom.js";
import { show, sum, units } from "../money.js";

const MOST_KINDS = 6;
const TALLEST_PILE = 5;

/** The chips for a table's limits: its minimum, then round values up to its maximum. */
export function denominations(limit) {
  const [minimum, maximum] = [units(limit.minimum), units(limit.maximum)];
  const values = [minimum];
  for (let power = 1; power <= maximum; power *= 10) {
    const round = [power, (5 * power) / 2, 5 * power].filter(Number.isInteger);
    values.push(...round.filter((value) => minimum < value && value <= maximum));
  }
  if (values.length <= MOST_KINDS) return values;
  const step = (values.length - 1) / (MOST_KINDS - 1);
  return Array.from({ length: MOST_KINDS }, (_, index) => values[Math.round(index * step)]);
}

/** An amount as chips, largest first. What they cannot make up is one odd chip on top. */
export function inChips(amount, values) {
  const chips = [];
  for (const value of [...values].reverse()) {
    for (; amount >= value; amount -= value) chips.push(value);
  }
  return amount ? [...chips, amount] : chips;
}

/** A value has the same colour at every table. */
function colour(value) {
  const figures = String(value);
  return (3 * (figures.length - 1) + (figures[0] >= "2") + (figures[0] >= "5")) % 12;
}

export function chip(value, digits, printed = value) {
  const label = show(printed, digits).replace(/\.0+$/, "");
  const element = el(`span.chip.colour-${colour(value)}`, el("span", label));
  element.style.setProperty("--figures", label.replace(".", "").length + label.includes(".") / 2);
  return element;
}

/** The top chip shows the total. */
export function pile(chips, digits) {
  const drawn = chips.slice(-TALLEST_PILE).map((value) => chip(value, digits, sum(chips)));
  drawn.forEach((element, height) => element.style.setProperty("--height", height));
  return el("span.pile", drawn);
}

/** The chips to choose from. `mark(value)` shows one as chosen. */
export function rack(seat, choose) {
  const buttons = seat.denominations.map((value) =>
    el(
      "button",
      { value, "aria-label": `Chip ${seat.show(value)}`, onclick: (event) => choose(value, event) },
      chip(value, seat.limit.digits),
    ),
  );
  return {
    element: el("div.rack", { role: "group", "aria-label": "Chips" }, buttons),
    mark: (value) =>
      buttons.forEach((button) => (button.ariaPressed = Number(button.value) === value)),
  };
}
