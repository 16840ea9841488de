// Red Dog in words, and the order of its cards. The figures all come from a table's `rules` or a
// round's `state`.

import { cardNames, toOne } from "../descriptions.js";
import { t } from "../language.js";
import { CARD_SECONDS } from "../table/cards.js";

export function dealersCall({ cards, spread, odds }) {
  if (spread) return t("red-dog.spread_pays", { spread, odds: toOne(odds) });
  if (cards.length === 2) return t("red-dog.neighbours");
  return t(cards[2][0] === cards[0][0] ? "hand.three_of_a_kind" : "hand.pair");
}

export const game = {
  emblem: ["3c", "8h", "Ks"],
  openingSpots: ["bet"],
  /** How many times its stake may follow an opening bet. */
  followUps: { bet: 1 },
  matchedSpot: "bet",

  decks: (rules) => rules.decks,
  betName: (bet) => t(`spot.${bet.spot}`),

  /** The spot that a choice stakes. */
  spotOf: () => "raise",
  /** The name of what a winning side bet has made. */
  sideWin: () => null,
  buttons: () => ({ keys: { raise: "R", call: "C" }, pairs: [["raise", "call"]] }),

  /** The cards in the order they left the shoe. */
  dealt: (state) => state.cards,
  hands: (state) => [{ name: t("red-dog.cards"), cards: state.cards, note: dealersCall(state) }],

  /** Each state that the felt shows on its way to `state`, and for how long. */
  *steps(before, state) {
    const { cards } = state;
    const from = before?.cards.length ?? 0;
    if (from === cards.length) return;
    const upTo = (count) => ({ ...(before ?? {}), cards: cards.slice(0, count), isDealing: true });
    yield { state: { ...upTo(from), decision: state.decision }, seconds: 0.3 };
    for (let count = from + 1; count <= cards.length; count++) {
      yield { state: { ...upTo(count), decision: state.decision }, seconds: CARD_SECONDS + 0.05 };
    }
  },

  describe: ({ state }) => `${cardNames(state.cards)}.`,
  prompt: ({ state }) => t("red-dog.prompt", { call: dealersCall(state) }),

  rules: (rules) => [
    t("red-dog.rule.shoe", { count: rules.decks }),
    t("red-dog.rule.spread"),
    t("red-dog.rule.third"),
    t("red-dog.rule.push"),
  ],

  payTable(rules) {
    const runs = [];
    for (const [spread, odds] of Object.entries(rules.spread_pays)) {
      if (runs.at(-1)?.odds === odds) runs.at(-1).to = spread;
      else runs.push({ from: spread, odds });
    }
    const rows = runs.map((run) => [
      t(run.to ? "red-dog.spreads" : "red-dog.spread", run),
      toOne(run.odds),
    ]);
    return {
      headings: [t("red-dog.cards"), t("rules.pays")],
      rows: [...rows, [t("hand.three_of_a_kind"), toOne(rules.three_of_a_kind_pays)]],
    };
  },
};
