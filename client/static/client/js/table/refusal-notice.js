// The notice of a refused move. It changes or goes away once its cause has passed.

import { WALLET_UNAVAILABLE } from "../api.js";
import { t } from "../language.js";
import { units } from "../money.js";
import { inWords } from "../refusals.js";
import { wallets } from "../wallets.js";

/**
 * Returns a function that gives `{text, code}`, or null once there is nothing to say. `cost` is what
 * the move would have staked. `caughtUp` resolves when the wallets have been read again.
 */
export function noticeOf(refusal, seat, cost, caughtUp) {
  const { code, meta } = refusal;
  const now = () => ({ balance: units(seat.wallet.balance ?? "0"), answers: wallets.answers });
  const before = now();
  let after = null;
  caughtUp.then(() => {
    after = now();
    seat.onchange();
  });

  function text() {
    if (refusal.isTransient) return t("table.deal_cancelled");
    // A dialog announces new rules, and a notice would cover the new pay table.
    if (code === "rules_changed") return null;
    if (refusal.attr === "table" && !seat.table.open) return t("refusal.table_closed");
    const { balance, answers } = now();
    if (code === WALLET_UNAVAILABLE) {
      if (after && answers > after.answers && !wallets.away) return t("table.wallet_back");
      if (!meta.owed) return t("table.not_made");
    }
    if (code === "insufficient_funds" && after) {
      // Money may have come even before the wallets were read again.
      if (balance !== after.balance || (balance > before.balance && balance >= cost)) return null;
    }
    return inWords(refusal, seat.currency);
  }
  return () => text() && { text: text(), code };
}
