// Describes cards, bets, rounds and wallets in the player's language.

import { named, t, tableName, when } from "./language.js";
import { formatAmount, formatWithCode, minus, units } from "./money.js";

// How many times its stake a round must gain to be a big win, and a huge one.
const [BIG, HUGE] = [4, 10];

export const cardName = ([rank, suit]) =>
  t("card.name", { rank: named("rank", rank), suit: t(`suit.${suit}`) });

export const cardNames = (cards) => cards.map(cardName).join(", ");

/** Each hand is `{name, cards, note}`. */
export const describeHands = (hands) =>
  hands.map(({ name, cards, note }) => `${name}: ${cardNames(cards)}. ${note}.`).join(" ");

export const toOne = (odds) => `${odds}:1`;

/** "win", "lose", "push" or "void"; with "_bonus" after it if the bet earned one. */
export const outcomeOf = (bet) => bet.result + (units(bet.bonus ?? "0") > 0 ? "_bonus" : "");

/** A settled bet's result, and what came back on it if anything did. */
export function betResult(bet) {
  const back = units(bet.payout) > 0 && t("bet.back", { amount: formatAmount(bet.payout) });
  return [t(`result.${outcomeOf(bet)}`), back].filter(Boolean).join(", ");
}

export const gainOf = (round) => (round.free_bet ? round.won : minus(round.paid, round.staked));

/** "small", "big" or "huge". It is null unless the round ended by returning more than it staked. */
export function sizeOfWin(round) {
  const times = round?.status === "settled" ? units(gainOf(round)) / units(round.staked) : 0;
  return times >= HUGE ? "huge" : times >= BIG ? "big" : times > 0 ? "small" : null;
}

/** A headline, and the sums behind it. */
export function roundResult(round) {
  const sums = ({ staked, paid }) => ({ staked: formatAmount(staked), paid: formatAmount(paid) });
  if (round.void && round.free_bet) return [t("round.void"), t("free.undone")];
  if (round.void) {
    const hadPaid = units(round.void.paid) > 0;
    return [t("round.void"), t(hadPaid ? "round.undone" : "round.returned", sums(round.void))];
  }
  const [gain, size] = [gainOf(round), sizeOfWin(round)];
  const amount = formatWithCode(gain.replace("-", ""), round.currency);
  if (round.free_bet) {
    return [size ? t(`round.${size}_win`, { amount }) : t("free.no_win"), t("free.was_free")];
  }
  const headline = size ? `round.${size}_win` : units(gain) < 0 ? "round.lost" : "round.even";
  return [t(headline, { amount }), t("round.sums", sums(round))];
}

export const exclusionNotice = ({ until }) =>
  until ? t("refusal.self_excluded.until", { until: when(until) }) : t("refusal.self_excluded");

/** What the player should know of a wallet that the operator holds, if anything. */
export function walletNotice(wallet, isAway) {
  if (!wallet?.atOperator) return null;
  if (units(wallet.owed) > 0) {
    return t("wallet.owed", { amount: formatWithCode(wallet.owed, wallet.currency) });
  }
  if (isAway) return t("wallet.away");
  return wallet.balance === null ? t("wallet.slow") : null;
}

export const kindOfMoney = (wallet) => t(wallet.play_money ? "wallet.play" : "wallet.real");

/** Beside its game's name, "Red Dog White Low" is "White Low". */
export function shortName(table) {
  const [name, game] = [tableName(table), `${named("game", table.game)} `];
  return name.startsWith(game) ? name.slice(game.length) : name;
}
