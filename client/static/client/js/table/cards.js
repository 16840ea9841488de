import { cardName } from "../descriptions.js";
import { el } from "../dom.js";
import { t } from "../language.js";
import { load } from "../loading.js";
import { sound } from "../sound.js";
import { move, offsetTo, slide } from "./motion.js";

export const FACE_DOWN = "??";

const [FLIGHT_SECONDS, TURN_SECONDS] = [0.26, 0.24];
/** From leaving the shoe until it lies face up. */
export const CARD_SECONDS = FLIGHT_SECONDS + TURN_SECONDS;

/** What a card counts in blackjack and baccarat, with an ace as 1. */
export const pips = ([rank]) => "A23456789".indexOf(rank) + 1 || 10;

let face = null;

/** Await it before a card is shown face up. A table opens for bets without waiting for it. */
export async function loadDeck() {
  ({ face } = await load("deck/face.js"));
}

export function card(code) {
  const isDown = code === FACE_DOWN;
  const label = isDown ? t("card.face_down") : cardName(code);
  const attributes = { role: "img", "data-card": code, "aria-label": label };
  return el(isDown ? "span.card.down" : "span.card", attributes, !isDown && face(code), el("i"));
}

/**
 * Shows these cards in `place`, and moves those that are dealt, turned over, sorted or cleared.
 * Nothing moves if it is `still`.
 */
export function lay(place, codes, { still } = {}) {
  const lying = [...place.children];
  if (String(lying.map((card) => card.dataset.card)) === String(codes)) return;
  if (still) return place.replaceChildren(...codes.map(card));
  const sorted = codes.map((code) => lying.find((card) => card.dataset.card === code));
  if (lying.length === codes.length && new Set([...sorted, undefined]).size > codes.length) {
    return slide(sorted, () => place.append(...sorted));
  }
  lying.slice(codes.length).reverse().forEach(discard);
  if (!codes.length) place.style.removeProperty("--count");
  codes.forEach((code, index) => {
    const old = lying[index];
    if (old?.dataset.card === code) return;
    const fresh = card(code);
    if (old) old.replaceWith(fresh);
    else slide(lying, () => append(place, fresh));
    if (!fresh.isConnected) return;
    const isTurned = old?.dataset.card === FACE_DOWN;
    sound.play(isTurned ? "turn" : "card");
    if (!isTurned) fly(fresh);
    if (code !== FACE_DOWN) turn(fresh, isTurned ? 0 : FLIGHT_SECONDS);
  });
}

/** The style sheet fans out a hand by its number of cards. */
function append(place, card) {
  place.append(card);
  place.style.setProperty("--count", place.children.length);
}

const fly = (card) =>
  move(
    card,
    { translate: [offsetTo(card, ".shoe"), "0"], rotate: ["25deg", "0deg"] },
    FLIGHT_SECONDS,
  );

/** The card's back covers its face until it stands on edge. */
function turn(card, after) {
  const timing = { delay: 1000 * after, easing: "ease-in-out" };
  move(card, { scale: ["1", "0 1.08", "1"] }, TURN_SECONDS, timing);
  move(card.lastChild, { opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, TURN_SECONDS, timing);
}

/** The card leaves its place at once, so that the next can land there. */
async function discard(card) {
  const { x, y, width } = card.getBoundingClientRect();
  const leaving = el("div.discard", { "aria-hidden": "true" }, card);
  Object.assign(leaving.style, { left: `${x}px`, top: `${y}px` });
  leaving.style.setProperty("--card", `${width}px`);
  document.body.append(leaving);
  await move(leaving, { translate: ["0", "-6rem -3rem"], opacity: [1, 0] }, 0.3);
  leaving.remove();
}
