// What marks a win. Nothing is cheered unless the round returns more than it stakes.

import { sizeOfWin, toOne } from "../descriptions.js";
import { el } from "../dom.js";
import { formatAmount, minus, SIGNED, sum, units } from "../money.js";
import { sound } from "../sound.js";
import { disc } from "./chips.js";
import { move, wait } from "./motion.js";

const CHEERS = {
  small: { swell: 1.06, chips: 0 },
  big: { swell: 1.18, chips: 16 },
  huge: { swell: 1.28, chips: 40 },
};
/** A side bet that wins at these odds or more holds up the table for a moment. */
const RARE_ODDS = 10;
const MOMENT_SECONDS = 1.8;

export function cheerRound(seat, round, banner) {
  if (sizeOfWin(round)) cheer(seat, sizeOfWin(round), banner);
}

/** Names the best of the bets just `settled`, if it is a rare one. Resolves once it is gone. */
export async function showRareWin(seat, round, settled, felt) {
  const oddsOf = (bet) => units(bet.payout) / units(bet.stake) - 1;
  const [bet] = settled
    .filter((it) => oddsOf(it) >= RARE_ODDS && seat.game.sideWin(it, round.state))
    .sort((one, other) => oddsOf(other) - oddsOf(one));
  if (!bet) return;
  const ribbon = el(
    "p.moment",
    { "aria-hidden": "true" },
    el("b", seat.game.sideWin(bet, round.state)),
    el("span", `${toOne(oddsOf(bet))} · ${formatAmount(minus(bet.payout, bet.stake), SIGNED)}`),
  );
  felt.append(ribbon);
  const isOpen = round.status === "open";
  const mayStake = (it) => units(it.stake) * (seat.game.followUps[it.spot] ?? 0);
  const further = isOpen ? sum(round.bets.map(mayStake)) : 0;
  if (units(round.paid) > units(round.staked) + further) {
    ribbon.classList.add("gold");
    // A round that has ended is cheered as a whole.
    if (isOpen) cheer(seat, oddsOf(bet) >= 25 ? "huge" : "big", ribbon);
  }
  await wait(MOMENT_SECONDS, seat.signal);
  await move(ribbon, { opacity: [1, 0] }, 0.25);
  ribbon.remove();
}

function cheer(seat, size, element) {
  const { swell, chips } = CHEERS[size];
  sound.play(size);
  move(element, { scale: [0.8, swell, 1] }, 0.4 + chips / 40);
  for (let count = 0; count < chips; count++)
    toss(element, seat.denominations.at(-1 - (count % 3)));
}

/** Throws one chip up from `element`, and lets it fall. */
async function toss(element, value = 1) {
  const chip = disc(value);
  const spread = (most) => most * (2 * Math.random() - 1);
  const [x, rise] = [spread(42), 22 + spread(12)];
  element.append(chip);
  const frames = {
    translate: ["0 0", `${x / 2}vw ${-rise}vh`, `${x}vw 45vh`],
    rotate: ["0deg", `${spread(720)}deg`],
    opacity: [0, 1, 1, 1, 1, 0],
    easing: ["ease-out", "ease-in"],
  };
  await move(chip, frames, 1.5, { easing: "linear", delay: 300 + spread(300) });
  chip.remove();
}
