// The player's grants of free bets, and their terms in words.

import * as api from "./api.js";
import { t, when } from "./language.js";
import { formatWithCode } from "./money.js";
import { playSession } from "./play-session.js";

/** Those that can be played, the first to expire first. `totals` say whether to ask at all. */
export async function readGrants(totals, options) {
  if (!playSession.policy.free_bets || !totals.some((wallet) => wallet.free_bets)) return [];
  const grants = await api.all("me/free-bets?status=active", options);
  return grants.sort((one, other) => Date.parse(one.expires_at) - Date.parse(other.expires_at));
}

export const describeGrant = ({ left, amount, currency, expires_at }) =>
  t("free.grant", {
    count: left,
    amount: formatWithCode(amount, currency),
    until: when(expires_at),
  });
