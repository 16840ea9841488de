// A round's bets and seeds as tables, for its page in History and for a link's.

import { outcomeOf } from "./descriptions.js";
import { code, facts, grid } from "./dom.js";
import { t, when } from "./language.js";
import { formatAmount } from "./money.js";

/** `game` is null for one that is played only over the API. */
export function betsOf({ bets, currency }, game, isPlayMoney) {
  const row = (bet) => [
    game?.betName(bet) ?? bet.spot.toUpperCase(),
    formatAmount(bet.stake),
    bet.result ? t(`result.${outcomeOf(bet)}`) : t("status.open"),
    bet.payout ? formatAmount(bet.payout) : "–",
  ];
  return grid(
    t(isPlayMoney ? "detail.bets_play" : "detail.bets", { currency }),
    [t("detail.bet"), t("entry.stake"), t("detail.result"), t("history.back")],
    bets.toSorted((one, other) => one.box - other.box).map(row),
  );
}

/** `whoseSeed` labels the client seed. */
export const factsOf = ({ id, created_at, ended_at, fairness, build }, whoseSeed) =>
  facts(
    [t("history.round"), code(id)],
    [t("detail.dealt"), when(created_at)],
    [t("detail.ended"), ended_at && when(ended_at)],
    [t("fair.commitment"), code(fairness.commitment)],
    [whoseSeed, code(fairness.client_seed)],
    [t("fair.server_seed"), code(fairness.server_seed) ?? t("fair.secret")],
    [t("detail.build"), code(build)],
  );
