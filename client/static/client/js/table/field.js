// A place for one bet. Chips travel to it, are paid beside the stake, and are swept away.

import { betResult, outcomeOf } from "../descriptions.js";
import { el, fill } from "../dom.js";
import { t } from "../language.js";
import { BRIEF, formatAmount, minus, SIGNED, sum, units } from "../money.js";
import { sound } from "../sound.js";
import { inChips, pile } from "./chips.js";
import { arrive, depart, wait } from "./motion.js";

/** How long a settled bet's chips lie on the felt. */
export const PAID_SECONDS = 1.1;

export function field(seat, { box, spot, name, onclick, usable }) {
  const content = el("span.stake");
  const element = el(
    `button.field.${spot}`,
    { onclick: () => usable() && onclick() },
    el("span.printed", t(`spot.${spot}`)),
    content,
  );
  let drawn = { look: null, chips: [] };

  function draw() {
    const [bet, chips] = [seat.betOn(box, spot), seat.chipsOn(box, spot)];
    const stake = chips.length ? formatAmount(seat.decimal(sum(chips))) : t("bet.empty");
    const description = bet?.result ? `${stake}, ${betResult(bet)}` : stake;
    element.ariaDisabled = !usable();
    const look = `${description} ${chips}`;
    if (look === drawn.look) return;
    element.setAttribute("aria-label", `${name}: ${description}`);
    element.dataset.result = bet?.result ?? "";

    const before = drawn.chips;
    drawn = { look, chips: bet?.result ? [] : chips };
    if (!bet?.result) showStake(chips, before);
    else if (before.length) settle(bet, chips);
    else fill(content, result(bet));
  }

  function showStake(chips, before) {
    if (!chips.length) return fill(content);
    const stacks = pile(chips);
    fill(content, stacks, el("span.amount", formatAmount(seat.decimal(sum(chips)), BRIEF)));
    if (sum(chips) <= sum(before) || !element.isConnected) return;
    const added =
      before.length && stacks.querySelector(`[data-value="${chips.at(-1)}"]:last-child`);
    arrive(added || stacks, ".rail");
    sound.play("chip");
  }

  async function settle(bet, chips) {
    const mine = drawn;
    const isLost = bet.result === "lose";
    // A lost ANTE can still be paid a bonus.
    const paid = units(bet.payout) - (isLost ? 0 : units(bet.stake));
    const [stake, winnings] = [pile(chips), pile(inChips(paid, seat.denominations))];
    winnings.classList.add("winnings");
    fill(content, stake, paid > 0 && winnings, result(bet));
    if (paid > 0) {
      arrive(winnings, ".bank");
      sound.play("chip");
    }
    await wait(PAID_SECONDS, seat.signal);
    if (drawn !== mine || seat.signal.aborted) return;
    sound.play("sweep");
    await Promise.all([depart(stake, isLost ? ".bank" : ".rail"), depart(winnings, ".rail")]);
    if (drawn === mine) fill(content, result(bet));
  }

  return { element, draw };
}

/** A word, and what the bet gained or lost, if anything. */
function result(bet) {
  const gain = minus(bet.payout, bet.stake);
  // A bonus can make up for a lost stake, and then no amount shows that the hand was beaten.
  const word = t(`outcome.${outcomeOf(bet)}`);
  const isBoth = outcomeOf(bet) === "lose_bonus";
  return el(
    "span.result",
    isBoth ? el("span.word.both", `${t("outcome.lose")} +${word}`) : el("span.word", word),
    units(gain) !== 0 && el("span.amount", formatAmount(gain, { ...BRIEF, ...SIGNED })),
  );
}
