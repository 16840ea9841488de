// How the API's names and figures are put to a player.

import { net, showNet, units } from "./money.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

export const cardNames = (cards) => cards.map(cardName).join(", ");

/** "three_of_a_kind" is "Three of a kind", and "vip-low" is "VIP low". */
export function title(name) {
  const words = name.replace(/[-_]/g, " ").replace(/\bvip\b/, "VIP");
  return words[0].toUpperCase() + words.slice(1);
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const when = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A settled bet's result, and what came back on it if anything did. */
export function betResult(bet) {
  const result = { win: "Win", lose: "Lost", push: "Push", void: "Void" }[bet.result];
  const bonus = units(bet.bonus ?? "0") > 0 ? " + bonus" : "";
  return [result + bonus, units(bet.payout) > 0 && `${bet.payout} back`].filter(Boolean);
}

/** Only a round that returns more than it staked is called a win. */
export function roundResult(round) {
  const { status, staked, paid, currency } = round;
  if (status === "void") return `The casino voided this round. Your ${staked} ${currency} is back.`;
  const sums = `Staked ${staked}, ${paid} back.`;
  if (net(round) === 0) return `No win, no loss. ${sums}`;
  return `You ${net(round) > 0 ? "win" : "lose"} ${showNet(round).slice(1)} ${currency}. ${sums}`;
}

export const exclusionNotice = ({ until }) =>
  `You are excluded from play ${until ? `until ${when(until)}` : "indefinitely"}.`;
