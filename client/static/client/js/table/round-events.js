// Tells the operator's page of a round's start, its end, or a later void, and of each only once.

import { site } from "../site.js";

/** The status that was last reported for each round. */
const reported = new Map();

export const isReported = (round) => reported.has(round.id);

export function report({ id: round, table, currency, status, staked, paid, free_bet, won }) {
  if (reported.get(round) === status) return;
  reported.set(round, status);
  const which = { round, table, currency, ...(free_bet && { free_bet }) };
  if (status === "open") site.tell("round.started", which);
  else site.tell("round.ended", { ...which, status, staked, paid, ...(free_bet && { won }) });
}
