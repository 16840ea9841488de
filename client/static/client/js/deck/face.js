// A card's face, drawn twice over: the stylesheet shows whichever suits the card's width.

import { court } from "./courts.js";
import { UPSIDE_DOWN } from "./paint.js";
import { rank } from "./ranks.js";
import { ace, colourOf, pips, symbol } from "./suits.js";
import { shape } from "./svg.js";

/** `face("Td")` is a new picture of the ten of diamonds, without its paper. */
export function face([name, suit]) {
  const colour = colourOf(suit);
  const index = (more) =>
    shape(
      "g",
      { class: "index", ...more },
      rank(name, colour, "translate(14 19)"),
      symbol(suit, 14, 42, 15),
    );
  return shape(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    shape("g", { class: "full" }, middle(name, suit), index(), index({ transform: UPSIDE_DOWN })),
    shape(
      "g",
      { class: "small", display: "none" },
      // These two still show when the next card covers all but the left side.
      rank(name, colour, "translate(23 31) scale(1.8 1.95)"),
      symbol(suit, 23, 76, 32),
      symbol(suit, 69, 106, 48),
    ),
  );
}

function middle(name, suit) {
  if (name === "A") return ace(suit);
  return "JQK".includes(name) ? court(name, suit) : pips(name, suit);
}
