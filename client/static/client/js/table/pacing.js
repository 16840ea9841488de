// The server answers with a whole move at once. This plays it out in the order of a real table.

import { at } from "./bets.js";
import { PAID_SECONDS } from "./field.js";
import { pace, wait } from "./motion.js";

/** The pause between the last card and the result. */
const SUSPENSE_SECONDS = 0.7;
/** How long new cards are in view before the player can decide on them, at any pace. */
const LOOK_SECONDS = 0.6;

/** The bets that have a result in `round`, and had none in `before`. */
export const settledSince = (before, round) =>
  round.bets.filter((bet) => bet.result && !before?.bets.find(at(bet.box, bet.spot))?.result);

/**
 * Calls `draw` with the round as far as it has been dealt, card by card. What is not yet dealt is
 * not in the page at all. Resolves once it is time for the result.
 */
export async function dealOut(game, before, round, draw, signal) {
  const known = (bet) => before?.bets.find(at(bet.box, bet.spot));
  const bets = round.bets.map((bet) => known(bet) ?? { ...bet, result: null });
  const fairness = { ...round.fairness, server_seed: null };
  const veiled = { ...round, status: "open", actions: [], bets, fairness, timed_out: false };

  const steps = [...game.steps(before?.state, round.state)];
  for (const { state, seconds } of steps) {
    draw({ ...veiled, state });
    await wait(seconds, signal);
  }
  if (steps.length && settledSince(before, round).length) await wait(SUSPENSE_SECONDS, signal);
}

/** Resolves once the round has been in view long enough for the next move. */
export async function waitUntilSeen(round, signal) {
  // A hidden tab draws no frames, so the wait starts only when the player comes back.
  await new Promise(requestAnimationFrame);
  await wait(
    Math.max(LOOK_SECONDS * pace.rate, round.status === "open" ? 0 : PAID_SECONDS),
    signal,
  );
}
