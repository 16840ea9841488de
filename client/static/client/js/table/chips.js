import { el } from "../dom.js";
import { t } from "../language.js";
import { BRIEF, decimal, formatAmount, units } from "../money.js";

const MOST_KINDS = 6;
const TALLEST_STACK = 6;
const PREFIXES = { "": 0, K: 3, M: 6, µ: -6, n: -9 };

const lcm = (one, other) => (one * other) / gcd(one, other);
const gcd = (one, other) => (other ? gcd(other, one % other) : one);

/**
 * The chips for a table's limits: the least bet, then the currency's own chips or else round values,
 * up to the maximum. Any of them can go on any spot, since each is a multiple of every one of
 * `stake_steps`.
 */
export function denominations(limit, { stake_steps }) {
  const unit = Object.values(stake_steps).reduce(lcm);
  const [minimum, maximum] = [Math.ceil(units(limit.minimum) / unit) * unit, units(limit.maximum)];
  const fits = (value) => value % unit === 0 && minimum < value && value <= maximum;
  const own = (limit.chips ?? []).map(units).filter(fits);
  // Round values fill in where the own chips would take over a hundred to make the maximum.
  const top = own.at(-1) ?? minimum;
  const isEnough = own.length && 100 * top >= maximum;
  const more = isEnough ? [] : roundValues(top, maximum, unit).filter(fits);
  const kept = [minimum, ...roundest(own, MOST_KINDS - 1 - Math.min(more.length, 2))];
  return [...kept, ...roundest(more, MOST_KINDS - kept.length)];
}

function roundValues(above, maximum, unit) {
  const values = [];
  for (let power = 1; power <= maximum; power *= 10) {
    const between = [(2.5 * power) % unit ? 2 * power : 2.5 * power, 5 * power];
    // A 25 would be no use beside a 20.
    values.push(power, ...between.filter((it) => it >= 1.5 * above));
  }
  return values.filter((it) => it > above);
}

/** As many as there is room for: powers of ten, then fives, then the rest, each evenly spread. */
function roundest(values, room) {
  const kind = (value) => [/^10*$/, /^50*$/, /./].findIndex((it) => it.test(value));
  const kept = [];
  for (const wanted of [0, 1, 2]) {
    const alike = values.filter((it) => kind(it) === wanted);
    const count = Math.min(alike.length, room - kept.length);
    for (let at = 0; at < count; at++) kept.push(alike[Math.floor((at * alike.length) / count)]);
  }
  return kept.sort((one, other) => one - other);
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

/** What is printed on a chip. A long value takes a metric prefix: 0.00000250 is 2.5µ, exactly. */
export function label(value, digits) {
  const write = (places, options) =>
    formatAmount(decimal(value * 10 ** Math.max(-places, 0), Math.max(places, 0)), {
      ...options,
      useGrouping: false,
    });
  const plain = write(digits, BRIEF);
  if (plain.length <= 4) return plain;
  const exact = { minimumFractionDigits: 0, maximumFractionDigits: 20 };
  return Object.entries(PREFIXES)
    .map(([prefix, power]) => write(digits + power, exact) + prefix)
    .reduce((best, it) => (it.length < best.length ? it : best));
}

/** A chip from above, with its value on it. */
export const chip = (value, digits) =>
  el(`span.chip.colour-${colour(value)}`, el("span", label(value, digits)));

/** A chip from the side. */
export const disc = (value) => el(`i.disc.colour-${colour(value)}`, { "data-value": value });

/** The last few of these chips as one stack, with an `amount` on it if one is given. */
export const pile = (chips, amount) =>
  el("span.pile", chips.slice(-TALLEST_STACK).map(disc), amount && el("span.amount", amount));

/** The chips to choose from. The number keys choose them too. */
export function rack(seat) {
  const button = (value, at) => {
    const name = t("table.chip", { amount: formatAmount(seat.decimal(value)) });
    const onclick = () => seat.choose(value);
    const attributes = { value, "aria-label": name, "aria-keyshortcuts": at + 1, onclick };
    return el("button", attributes, chip(value, seat.wallet.digits));
  };
  const buttons = seat.denominations.map(button);
  return {
    element: el("div.rack", { role: "group", "aria-label": t("table.chips") }, buttons),
    draw: () => buttons.forEach((it) => (it.ariaPressed = Number(it.value) === seat.chip)),
  };
}
