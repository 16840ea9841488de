// What the play session has to tell a player between rounds.

import { formatDuration, formatWait, t, when } from "../language.js";
import { formatWithCode, units } from "../money.js";
import { playSession } from "../play-session.js";

/** A shorter wait for the next deal passes without a word. */
const QUIET_SECONDS = 10;
/** A limit is near when this share of it is left. */
const NEAR = 0.2;
const NEAR_SECONDS = 5 * 60;
/** A deal must have room for all that it may stake, which in blackjack is 4.5 times its bet. */
const NEAR_STAKES = 5;

export function sessionNotice(seat) {
  const wait = playSession.waitAt(seat.table);
  if (wait > QUIET_SECONDS) return t("refusal.deal_too_soon", { soon: formatWait(wait) });
  const { limits, time_limit_at, loss_left, ends_at } = playSession.state;
  if (!playSession.isOn || !limits) return null;
  const seconds = -playSession.secondsSince(time_limit_at);
  if (seconds <= 0) return t("refusal.limit_reached.until", { until: when(ends_at) });

  const [left, loss] = [units(loss_left), units(limits.loss)];
  const near = Math.max(NEAR * loss, seat.canRebet ? NEAR_STAKES * seat.lastStake : 0);
  const warnings = [
    seconds <= Math.min(NEAR_SECONDS, NEAR * 60 * limits.minutes) &&
      t("session.time_left", { time: formatDuration(Math.ceil(seconds / 60), "minute") }),
    limits.currency === seat.currency &&
      !seat.isFree &&
      left < loss &&
      left <= near &&
      t("session.loss_left", { left: formatWithCode(loss_left, limits.currency) }),
  ];
  return warnings.filter(Boolean).join(" ");
}
