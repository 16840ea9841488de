import { el } from "../dom.js";
import { t } from "../language.js";
import { BRIEF, decimal, formatAmount, units } from "../money.js";

const MOST_KINDS = 6;
const TALLEST_STACK = 6;

const lcm = (one, other) => (one * other) / gcd(one, other);
const gcd = (one, other) => (other ? gcd(other, one % other) : one);

/**
 * The chips for a table's limits: the least bet, then round values up to its maximum. Any of them
 * can go on any spot, since each is a multiple of every one of `stake_steps`.
 */
export function denominations(limit, { stake_steps }) {
  const unit = Object.values(stake_steps).reduce(lcm);
  const [minimum, maximum] = [Math.ceil(units(limit.minimum) / unit) * unit, units(limit.maximum)];
  const values = [minimum];
  for (let power = 1; power <= maximum; power *= 10) {
    const round = [power, (2.5 * power) % unit ? 2 * power : 2.5 * power, 5 * power];
    values.push(...round.filter((it) => it % unit === 0 && minimum < it && it <= maximum));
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

/** The last few of these chips as one stack, with an `amount` on it if one is given. */
export const pile = (chips, amount) =>
  el("span.pile", chips.slice(-TALLEST_STACK).map(disc), amount && el("span.amount", amount));

/** The chips to choose from. The number keys choose them too. */
export function rack(seat) {
  const button = (value, at) => {
    const label = t("table.chip", { amount: formatAmount(seat.decimal(value)) });
    const onclick = () => seat.choose(value);
    const attributes = { value, "aria-label": label, "aria-keyshortcuts": at + 1, onclick };
    return el("button", attributes, chip(value, seat.wallet.digits));
  };
  const buttons = seat.denominations.map(button);
  return {
    element: el("div.rack", { role: "group", "aria-label": t("table.chips") }, buttons),
    draw: () => buttons.forEach((it) => (it.ariaPressed = Number(it.value) === seat.chip)),
  };
}
