import { el } from "../dom.js";
import { cardName } from "../words.js";

// U+FE0E keeps phones from drawing a suit as an emoji.
const SUITS = { c: "♣\uFE0E", d: "♦\uFE0E", h: "♥\uFE0E", s: "♠\uFE0E" };
const COURT = { J: "♞", Q: "♛", K: "♚" };

export const FACE_DOWN = "??";

export function card(code) {
  const attributes = { role: "img", "data-card": code };
  if (code === FACE_DOWN)
    return el("span.card.back", { ...attributes, "aria-label": "face-down card" });
  const [rank, suit] = code;
  return el(
    `span.card.suit-${suit}`,
    { ...attributes, "aria-label": cardName(code) },
    el("span.index", rank === "T" ? "10" : rank, el("span", SUITS[suit])),
    el("span.pip", COURT[rank] ?? SUITS[suit]),
  );
}

/**
 * Shows these cards in `place`. Cards that are already there are kept, so only new ones animate.
 */
export function lay(place, codes) {
  codes.forEach((code, index) => {
    const old = place.children[index];
    if (old?.dataset.card === code) return;
    const fresh = card(code);
    fresh.classList.add(old?.dataset.card === FACE_DOWN ? "turned" : "dealt");
    fresh.style.setProperty("--order", index);
    if (old) old.replaceWith(fresh);
    else place.append(fresh);
  });
  while (place.children.length > codes.length) place.lastChild.remove();
}
