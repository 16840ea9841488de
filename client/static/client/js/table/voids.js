// Finds voids in a wallet's statement, since a round of any age, at any table, may be voided.

import * as api from "../api.js";

// More than the entries of the largest round's void.
const NEWEST = 50;

/** Returns a function that resolves to a round voided since it was last called, if there is one. */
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
