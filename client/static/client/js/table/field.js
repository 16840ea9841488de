// A place for one bet. Chips travel to it, are paid beside the stake, and are swept away.

import { betResult, outcomeOf } from "../descriptions.js";
import { el, fill } from "../dom.js";
import { countPresses, isSpaceHeld } from "../gestures.js";
import { t } from "../language.js";
import { BRIEF, digitsOf, formatAmount, minus, SIGNED, sum, units } from "../money.js";
import { sound } from "../sound.js";
import { inChips, label, pile } from "./chips.js";
import { arrive, depart, wait } from "./motion.js";

const LONGEST_AMOUNT = 8; // On a stack of chips, in characters.

/** How long a settled bet's chips lie on the felt. */
export const PAID_SECONDS = 1.1;

/**
 * An opening spot takes the chosen chip. Any other is staked by a decision, which a click makes if
 * it is named as `action`. The chips of the spot `joined` lie here too. `odds` is printed beneath.
 */
export function field(seat, { box = 1, spot, joined, action, odds }) {
  const isOpening = seat.game.openingSpots.includes(spot);
  const name = seat.game.betName({ box, spot });
  const spots = joined ? [spot, joined] : [spot];
  const choice = () => seat.choices.find((it) => it.box === box && it.action === action);
  const usable = () => (isOpening ? seat.betting : seat.canDecide && Boolean(choice()));
  const content = el("span.stake");
  const element = el(
    `button.field.${spot}`,
    { "data-box": box },
    el("span.ring", content),
    el("span.printed", t(`felt.${spot}`), odds && [" ", el("small", odds)]),
  );
  if (isOpening) takeChips(element, seat, box, spot);
  else element.addEventListener("click", () => usable() && seat.decide(choice()));
  let drawn = { look: null, chips: [] };

  function draw() {
    const bet = together(
      spots.map((it) => seat.betOn(box, it)),
      seat,
    );
    const chips = spots.flatMap((it) => seat.chipsOn(box, it));
    const stake = chips.length ? formatAmount(seat.decimal(sum(chips))) : t("bet.empty");
    const description = bet?.result ? `${stake}, ${betResult(bet)}` : stake;
    element.ariaDisabled = !usable();
    element.tabIndex = isOpening || choice() ? 0 : -1;
    const look = `${description} ${chips}`;
    if (look === drawn.look) return;
    element.setAttribute("aria-label", `${name}: ${description}`);
    element.dataset.result = bet?.result ?? "";

    const before = drawn.chips;
    drawn = { look, chips: bet?.result ? [] : chips };
    if (!bet?.result) showStake(chips, before);
    else if (before.length) settle(bet, chips);
    else fill(content, result(bet, seat));
  }

  function showStake(chips, before) {
    if (!chips.length) return fill(content);
    const amount = formatAmount(seat.decimal(sum(chips)), BRIEF);
    const isLong = amount.length > LONGEST_AMOUNT;
    const stack = pile(chips, isLong ? label(sum(chips), digitsOf(seat.decimal(0))) : amount);
    fill(content, stack);
    if (sum(chips) <= sum(before) || !element.isConnected) return;
    arrive(before.length ? [...stack.querySelectorAll(".disc")].at(-1) : stack, ".rail");
    sound.play("chip");
  }

  async function settle(bet, chips) {
    const mine = drawn;
    const isLost = bet.result === "lose";
    // A lost bet can still be paid a bonus, or get half back.
    const paid = units(bet.payout) - (isLost ? 0 : units(bet.stake));
    const [stake, winnings] = [pile(chips), pile(inChips(paid, seat.denominations))];
    winnings.classList.add("winnings");
    fill(content, stake, paid > 0 && winnings, result(bet, seat));
    if (paid > 0) {
      arrive(winnings, ".bank");
      sound.play("chip");
    }
    await wait(PAID_SECONDS, seat.signal);
    if (drawn !== mine || seat.signal.aborted) return;
    sound.play("sweep");
    await Promise.all([depart(stake, isLost ? ".bank" : ".rail"), depart(winnings, ".rail")]);
    if (drawn === mine) fill(content, result(bet, seat));
  }

  return { element, draw };
}

function takeChips(element, seat, box, spot) {
  const takeOff = () => seat.place(box, spot, (chips) => chips.slice(0, -1));
  const add = () => seat.place(box, spot, (chips) => [...chips, seat.chip]);
  element.addEventListener("click", () => (isSpaceHeld() ? takeOff() : add()));
  element.addEventListener(
    "keydown",
    ({ key }) => ["Backspace", "Delete"].includes(key) && takeOff(),
  );
  countPresses(element);
}

/** A bet and its double as one. They always have the same result. */
function together([bet, double], seat) {
  if (!double || !bet.result) return bet;
  const both = (part) => seat.decimal(units(bet[part]) + units(double[part]));
  return { ...bet, stake: both("stake"), payout: both("payout") };
}

/** A word, and what the bet gained or lost, if anything. A free bet loses nothing. */
function result(bet, { round }) {
  const gain = minus(bet.payout, bet.stake);
  const isShown = round?.free_bet ? units(gain) > 0 : units(gain) !== 0;
  // A bonus can make up for a lost stake, and then no amount shows that the hand was beaten.
  const word = t(`outcome.${outcomeOf(bet)}`);
  const isBoth = outcomeOf(bet) === "lose_bonus";
  return el(
    "span.result",
    isBoth ? el("span.word.both", `${t("outcome.lose")} +${word}`) : el("span.word", word),
    isShown && el("span.amount", formatAmount(gain, { ...BRIEF, ...SIGNED })),
  );
}
