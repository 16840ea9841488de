// Baccarat in words, and the order of its cards. The figures all come from a table's `rules` or a
// round's `state`.

import { describeHands, toOne } from "../descriptions.js";
import { t } from "../language.js";
import { sum } from "../money.js";
import { CARD_SECONDS, pips } from "../table/cards.js";

export const SIDES = ["player", "banker"];
const SIDE_BETS = ["tie", "player_pair", "banker_pair"];

/** The odds of each spot that these rules offer. */
export const oddsBySpot = (rules) => ({
  player: toOne(1),
  banker: "19:20",
  ...Object.fromEntries(
    SIDE_BETS.filter((it) => rules[`${it}_pays`]).map((it) => [it, toOne(rules[`${it}_pays`])]),
  ),
});

const hands = (state) =>
  SIDES.map((side) => ({
    name: t(`spot.${side}`),
    cards: state[side].cards,
    note: String(state[side].total),
  }));

/** Each card as `[side, card]`, in the order they left the shoe. */
const inTurn = (state) =>
  [0, 1, 2]
    .flatMap((at) => SIDES.map((side) => [side, state[side].cards[at]]))
    .filter(([, card]) => card);

/** Only for a hand that is still being dealt. The server counts any other. */
const count = (cards) => sum(cards.map(pips)) % 10;

function* steps(before, state) {
  if (before) return;
  const order = inTurn(state);
  const cardsOf = (side, upTo) =>
    order
      .slice(0, upTo)
      .filter(([it]) => it === side)
      .map(([, card]) => card);
  // A total follows its card, so it is that of the first `counted`.
  const upTo = (shown, counted, seconds) => {
    const hand = (side) => ({
      cards: cardsOf(side, shown),
      total: counted ? count(cardsOf(side, counted)) : null,
    });
    return { state: { player: hand("player"), banker: hand("banker") }, seconds };
  };
  for (const shown of [0, 1, 2, 3]) yield upTo(shown, 0, 0.3);
  for (let shown = 4; shown <= order.length; shown++) {
    yield upTo(shown, shown > 4 ? shown - 1 : 0, CARD_SECONDS);
    yield upTo(shown, shown, shown < order.length ? 0.6 : 0.05);
  }
}

export const game = {
  emblem: ["9d", "Qs"],
  openingSpots: [...SIDES, ...SIDE_BETS],
  followUps: {},

  decks: (rules) => rules.decks,
  betName: ({ spot }) => t(`spot.${spot}`),
  hands,
  steps,
  dealt: (state) => inTurn(state).map(([, card]) => card),
  sideWin: ({ spot }) => t(`spot.${spot}`),
  buttons: () => ({ pairs: [] }),

  describe({ state }) {
    const winner = t(`baccarat.winner.${state.winner}`);
    return `${describeHands(hands(state))} ${winner}.`;
  },

  rules: (rules) => [
    t("baccarat.rule.shoe", { count: rules.decks }),
    t("baccarat.rule.player"),
    t("baccarat.rule.banker"),
    t("baccarat.rule.tie"),
    t("baccarat.rule.independent"),
  ],

  payTable: (rules) => ({
    headings: [t("detail.bet"), t("rules.pays")],
    rows: Object.entries(oddsBySpot(rules)).map(([spot, odds]) => [t(`spot.${spot}`), odds]),
  }),
};
