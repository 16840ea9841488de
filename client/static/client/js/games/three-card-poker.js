// Three Card Poker in words, and the order of its cards. The figures all come from a table's
// `rules` or a round's `state`.

import { describeHands, toOne } from "../descriptions.js";
import { t } from "../language.js";
import { CARD_SECONDS, FACE_DOWN } from "../table/cards.js";

const NEXT_CARD_SECONDS = 0.13;
const COUNTS = [1, 2, 3];

function boxHand({ box, cards, hand, decision }) {
  const values = { hand: t(`hand.${hand}`) };
  const note = decision ? t(`poker.after_${decision}`, values) : values.hand;
  return { name: t("table.box", { box }), cards, note };
}

function dealerHand({ cards, hand, qualifies }) {
  const note = t(qualifies ? "poker.qualifies" : "poker.fails", { hand: t(`hand.${hand}`) });
  return { name: t("table.dealer"), cards, note };
}

const hands = ({ boxes, dealer }) => [
  ...boxes.map(boxHand),
  ...(dealer ? [dealerHand(dealer)] : []),
];

/** Three cards to each box in turn, as they leave the shoe, and then the dealer's, face down. */
function* deal({ boxes }) {
  const dealt = boxes.map(({ box }) => ({ box, cards: [] }));
  const step = (down, seconds = NEXT_CARD_SECONDS) => ({
    state: { boxes: [...dealt], dealer: { cards: Array(down).fill(FACE_DOWN) } },
    seconds,
  });
  yield step(0, 0.3);
  for (const [index, { box, cards }] of boxes.entries()) {
    for (const count of COUNTS) {
      dealt[index] = { box, cards: cards.slice(0, count) };
      yield step(0);
    }
  }
  for (const count of COUNTS) yield step(count);
  yield { state: { boxes, dealer: null }, seconds: 0.3 };
}

function* showdown(state) {
  const { cards } = state.dealer;
  for (const count of [0, ...COUNTS]) {
    const dealer = { cards: cards.map((card, index) => (index < count ? card : FACE_DOWN)) };
    yield { state: { ...state, dealer }, seconds: count === 2 ? CARD_SECONDS + 0.1 : 0.4 };
  }
  yield { state, seconds: 0.1 };
}

export const game = {
  emblem: ["Qh", "Kh", "Ah"],
  openingSpots: ["ante", "pairplus"],
  followUps: { ante: 1 },
  matchedSpot: "ante",

  decks: () => 1,
  betName: ({ box, spot }) => `${t("table.box", { box })} ${t(`spot.${spot}`)}`,

  hands,
  dealt: (state) => hands(state).flatMap((hand) => hand.cards),
  spotOf: () => "play",

  sideWin: ({ box, spot }, { boxes }) =>
    spot === "pairplus" && t(`hand.${boxes.find((it) => it.box === box).hand}`),

  buttons: () => ({
    keys: { fold: "F", call: "C" },
    pairs: [["fold", "call"]],
    forAll: { action: "call", label: t("poker.call_all"), key: "A" },
  }),

  *steps(before, state) {
    if (!before) yield* deal(state);
    // If no box is left to beat the dealer, those cards are turned with the result.
    const isContested = state.boxes.some(({ decision }) => decision && decision !== "fold");
    if (state.dealer && !before?.dealer && isContested) yield* showdown(state);
  },

  /** Every hand after the deal. After a decision, only the next box or the dealer's. */
  describe({ state, actions }) {
    const next = state.boxes.filter(({ box }) => box === actions[0]?.box);
    const isFresh = state.boxes.every((box) => !box.decision);
    return describeHands(hands(isFresh ? state : { ...state, boxes: next }));
  },

  prompt: (round, box) => t("poker.prompt", { box }),

  rules: (rules) => [
    t("poker.rule.deck"),
    t("poker.rule.pairplus"),
    t("poker.rule.call"),
    t("poker.rule.qualify"),
    t("poker.rule.showdown"),
    t(rules.ante_bonus_when_beaten ? "poker.rule.bonus_always" : "poker.rule.bonus_unbeaten"),
    t("poker.rule.straight"),
  ],

  payTable({ pairplus_pays, ante_bonus_pays }) {
    const pays = { ...ante_bonus_pays, ...pairplus_pays };
    const odds = (figure) => (figure ? toOne(figure) : "–");
    const rows = Object.keys(pays)
      .sort((one, other) => pays[other] - pays[one])
      .map((hand) => [t(`hand.${hand}`), odds(pairplus_pays[hand]), odds(ante_bonus_pays[hand])]);
    return { headings: [t("poker.hand"), t("spot.pairplus"), t("poker.ante_bonus")], rows };
  },
};
