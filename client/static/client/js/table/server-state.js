// Reads a table, the player's commitment and their latest rounds and voids from the server.

import * as api from "../api.js";
import { readGrants } from "../free-bets.js";

/** The `rule_set`, `rules` and `house_edge` of each round that was read or dealt here, by id. */
export const rulesByRound = new Map();

/**
 * `last` is the table's newest round, and `own` the newest in `currency`. `overtaken` is the round
 * that the felt shows as `open`, if another tab has finished it and dealt the next. `table` is the
 * table as it is now, and `grants` are the player's free bets, if their `totals` show any.
 */
export async function readServerState(table, currency, { open, totals }, options) {
  const get = (path) => api.get(path, options);
  const newest = async (filter = "") =>
    (await get(`rounds?table=${table.slug}${filter}&limit=1`)).results[0];
  const closed = (error) => {
    if (error.status !== 404) throw error;
    return { ...table, open: false }; // The operator no longer offers it.
  };
  // Read the commitment before the last round. A deal that is still in flight then either shows
  // up as the last round, or uses up this commitment so that the server refuses a second deal.
  const reads = [get("fairness"), get(`tables/${table.slug}`).catch(closed)];
  const [{ commitment }, now, grants] = await Promise.all([...reads, readGrants(totals, options)]);
  const last = await newest();
  const own = !last || last.currency === currency ? last : await newest(`&currency=${currency}`);
  const overtaken = open && open.id !== last.id && (await get(`rounds/${open.id}`));
  for (const round of [last, own]) {
    if (!round || rulesByRound.has(round.id)) continue;
    rulesByRound.set(round.id, await get(`rounds/${round.id}/rules`));
  }
  return { table: now, commitment, last, own, overtaken, grants };
}

/**
 * Whether a round at another table has used up this deal's commitment. One at this table must be
 * shown first. With no round at all, the casino may just be turning down cards that it dislikes.
 */
export async function wasDealtElsewhere({ table, commitment }) {
  const { results = [] } = await api.get("rounds?limit=10", api.ONCE).catch(api.asRefusal);
  return results.some((it) => it.fairness.commitment === commitment && it.table !== table);
}

// More than the stakes and payouts of the largest round.
const NEWEST = 50;

/**
 * Returns a function that resolves to a round voided since it was last called, if there is one. It
 * reads the wallet's statement, since a round of any age, at any table, may be voided.
 */
export function watchVoids(currency) {
  /** The id of the newest entry that has been seen. It is undefined until the first are read. */
  let seen;

  async function nextVoid() {
    const limit = seen === undefined ? 1 : NEWEST;
    const { results } = await api.get(`wallets/${currency}/entries?limit=${limit}`, api.ONCE);
    const isVoid = ({ kind, round }) => kind === "reversal" && round;
    const entry = seen !== undefined && results.find((it) => it.id === seen || isVoid(it));
    const round = entry && entry.id !== seen && (await api.get(`rounds/${entry.round}`, api.ONCE));
    seen = results[0]?.id ?? null;
    return round;
  }

  const orNothing = () => nextVoid().catch((error) => void api.asRefusal(error));
  orNothing();
  return orNothing;
}
