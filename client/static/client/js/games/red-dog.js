// Red Dog in words. The figures all come from a table's `rules` or a round's `state`.

import { cardNames, count, title } from "../words.js";
import { felt } from "./red-dog-felt.js";

export const redDog = {
  name: "Red Dog",
  pitch: "Two cards are turned up. Will the third fall between them?",
  emblem: ["3c", "8h", "Ks"],
  openingSpots: ["bet"],
  felt,

  decks: (rules) => rules.decks,
  betName: (bet) => title(bet.spot),

  /** All the cards shown, in the order they left the shoe. */
  hands: ({ cards, spread, odds }) => [
    { name: "Cards", cards, note: spread && `Spread ${spread}, pays ${odds}:1` },
  ],

  describe: ({ state }) => `${cardNames(state.cards)}.`,

  rules: (rules) => [
    `The shoe of ${count(rules.decks, "deck")} is shuffled for every round. Aces are high, and suits do not count.`,
    "The spread is the number of ranks between the first two cards. Raise to double your bet, or call to leave it.",
    "A third card strictly between the two wins. Any other loses.",
    "Neighbouring ranks are a push. A pair gets a third card, and is a push unless that makes three of a kind.",
  ],

  payTable(rules) {
    const runs = [];
    for (const [spread, odds] of Object.entries(rules.spread_pays)) {
      if (runs.at(-1)?.odds === odds) runs.at(-1).to = spread;
      else runs.push({ from: spread, odds });
    }
    const rows = runs.map(({ from, to, odds }) => [
      `Spread ${from}${to ? ` to ${to}` : ""}`,
      `${odds}:1`,
    ]);
    return {
      headings: ["Cards", "Pays"],
      rows: [...rows, ["Three of a kind", `${rules.three_of_a_kind_pays}:1`]],
    };
  },
};
