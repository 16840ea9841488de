import { el } from "../dom.js";
import { t } from "../language.js";
import { BRIEF, decimal, formatAmount, units } from "../money.js";

const MOST_KINDS = 6;
const TALLEST_STACK = 8;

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

/** A chip from above, with its value on it. */
export function chip(value, digits) {
  const label = formatAmount(decimal(value, digits), { ...BRIEF, useGrouping: false });
  return el(`span.chip.colour-${colour(value)}`, el("span", label));
}

/** A chip from the side. */
export const disc = (value) => el(`i.disc.colour-${colour(value)}`, { "data-value": value });

/** One stack for each value, the largest first. */
export function pile(chips) {
  const values = [...new Set(chips)].sort((one, other) => other - one);
  const stack = (value) => chips.filter((chip) => chip === value).slice(0, TALLEST_STACK);
  return el(
    "span.pile",
    values.map((value) => el("span.stack", stack(value).map(disc))),
  );
}

/** The chips to choose from. `mark(value)` shows one as chosen. */
export function rack(seat, choose) {
  const button = (value) => {
    const label = t("table.chip", { amount: formatAmount(seat.decimal(value)) });
    const attributes = { value, "aria-label": label, onclick: () => choose(value) };
    return el("button", attributes, chip(value, seat.wallet.digits));
  };
  const buttons = seat.denominations.map(button);
  return {
    element: el("div.rack", { role: "group", "aria-label": t("table.chips") }, buttons),
    mark: (value) =>
      buttons.forEach((button) => (button.ariaPressed = Number(button.value) === value)),
  };
}
