// Tells the operator's page of a round's start, its end, or a later void, and of each only once.

import { site } from "../site.js";

/** The status that was last reported for each round. */
const reported = new Map();

export const isReported = (round) => reported.has(round.id);

export function report({ id: round, table, currency, status, staked, paid }) {
  if (reported.get(round) === status) return;
  reported.set(round, status);
  if (status === "open") site.tell("round.started", { round, table, currency });
  else site.tell("round.ended", { round, table, currency, status, staked, paid });
}
