// The warning before a deal that would leave too little to play the round out.

import { ask } from "../dom.js";
import { t } from "../language.js";
import { units } from "../money.js";
import { sleep } from "../sleep.js";
import { wallets } from "../wallets.js";

const LONGEST_WAIT_SECONDS = 3;

/** A game's `matchedSpot` has the bets that a raise or a call must match. Resolves to whether to deal. */
export async function confirmIfShort(seat) {
  const spot = seat.game.matchedSpot;
  if (!spot || seat.isFree) return true;
  const needed = seat.total(spot);
  // An operator's wallet may not have told its balance. It then decides by itself.
  const left = () => (seat.wallet.balance ? units(seat.wallet.balance) - seat.total() : Infinity);
  if (left() >= needed) return true;
  // Money may have come in since the last answer. A player who leaves does not wait to hear.
  await Promise.race([wallets.refresh(), sleep(LONGEST_WAIT_SECONDS, seat.signal)]);
  // A deal that cannot be paid for at all is left for the server to refuse.
  if (left() >= needed || left() < 0) return true;
  return ask({
    title: t(`short.${spot}.title`),
    text: t(`short.${spot}.text`, {
      left: seat.formatWithCode(left()),
      needed: seat.formatWithCode(needed),
    }),
    yes: t("short.deal"),
    no: t("short.change"),
    signal: seat.signal,
  });
}
