// A move counts only if its press began after the player could see what it would do.

import { sleep } from "../sleep.js";

// The next choice's button appears where the last one was, so input is ignored for a moment after
// each move. Otherwise a quick second tap would make the next decision.
const PAUSE_SECONDS = 0.3;
const NEW_CARDS_SECONDS = 0.6;

/** Resolves once what was just drawn has been in view for a moment, with or without motion. */
export async function seen(surface, { newCards }) {
  // A hidden tab draws no frames, so the pause starts only when the player comes back.
  await new Promise(requestAnimationFrame);
  const moving = [...surface.querySelectorAll(".card")].flatMap((card) => card.getAnimations());
  await Promise.allSettled([
    sleep(newCards ? NEW_CARDS_SECONDS : PAUSE_SECONDS),
    ...moving.map((animation) => animation.finished),
  ]);
}

/**
 * Ignores a press that began while the seat was busy. A click fires on release, so a finger or a
 * key that is held down could otherwise outlast the pause.
 */
export function ignoreHeldPresses(surface, seat) {
  const isMove = (target) => target.closest(seat.playing ? ".buttons, .field" : ".buttons");
  const on = (type, listener) => surface.addEventListener(type, listener, { capture: true });
  let early = false;

  on("pointerdown", () => (early = seat.busy));
  on("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    if (!event.repeat) early = seat.busy;
    // A key held down would otherwise press whatever the focus moves to next.
    else if (isMove(event.target)) event.preventDefault();
  });
  on("click", (event) => {
    if (early && isMove(event.target)) event.stopPropagation();
    early = false;
  });
}
