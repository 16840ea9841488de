// Three Card Poker in words. The figures all come from a table's `rules` or a round's `state`.

import { cardNames, title } from "../words.js";
import { felt } from "./three-card-poker-felt.js";

function hands({ boxes, dealer }) {
  const shown = boxes.map(({ box, cards, hand, decision }) => ({
    name: `Box ${box}`,
    cards,
    note: title(hand) + ({ call: ", called", fold: ", folded" }[decision] ?? ""),
  }));
  if (!dealer) return shown;
  const note = `${title(dealer.hand)}, ${dealer.qualifies ? "qualifies" : "does not qualify"}`;
  return [...shown, { name: "Dealer", cards: dealer.cards, note }];
}

export const threeCardPoker = {
  name: "Three Card Poker",
  pitch: "Play up to five hands against the dealer, with a side bet on a pair or better.",
  emblem: ["Qh", "Kh", "Ah"],
  openingSpots: ["ante", "pairplus"],
  felt,

  decks: () => 1,
  betName: ({ box, spot }) => `Box ${box} ${spot.toUpperCase()}`,

  /** All the cards shown, in the order they left the shoe. */
  hands,

  /** Every hand after the deal. After a decision, only the next box or the dealer's. */
  describe({ state, actions }) {
    const inView = state.boxes.every((box) => !box.decision)
      ? hands(state)
      : hands(state).filter(({ name }) => name === "Dealer" || name === `Box ${actions[0]?.box}`);
    return inView
      .map(({ name, cards, note }) => `${name}: ${cardNames(cards)}. ${note}.`)
      .join(" ");
  },

  rules: (rules) => [
    "One deck, shuffled for every round. Each box takes an ANTE, a PAIRPLUS or both.",
    "PAIRPLUS is paid at once on the box's own three cards, whatever happens next.",
    "For each ANTE, call with an equal PLAY bet, or fold and lose the ANTE.",
    "The dealer needs queen high to qualify. If not, ANTE pays 1:1 and PLAY is a push.",
    "Otherwise the higher hand wins, and both bets pay 1:1. Equal ranks are a push; suits break no tie.",
    `A called box earns the ante bonus ${rules.ante_bonus_when_beaten ? "even if" : "unless"} the dealer beats it.`,
    "A straight beats a flush. A-2-3 is the lowest straight, and Q-K-A the highest.",
  ],

  payTable({ pairplus_pays, ante_bonus_pays }) {
    const pays = { ...ante_bonus_pays, ...pairplus_pays };
    const odds = (toOne) => (toOne ? `${toOne}:1` : "–");
    const rows = Object.keys(pays)
      .sort((one, other) => pays[other] - pays[one])
      .map((hand) => [title(hand), odds(pairplus_pays[hand]), odds(ante_bonus_pays[hand])]);
    return { headings: ["Hand", "PAIRPLUS", "Ante bonus"], rows };
  },
};
