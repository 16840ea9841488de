// A move counts only if its press began after the player could see what it would do.

import { sleep } from "../sleep.js";

// The next choice appears where the last was made, so a quick second tap must find it shut.
const PAUSE_SECONDS = 0.3;
const NEW_CARDS_SECONDS = 0.6;

/** Resolves once what was just drawn has been in view for a moment, with or without motion. */
export async function seen(surface, { newCards }) {
  // A hidden tab draws no frame, so its moment begins when the player comes back.
  await new Promise(requestAnimationFrame);
  const moving = [...surface.querySelectorAll(".card")].flatMap((card) => card.getAnimations());
  await Promise.allSettled([
    sleep(newCards ? NEW_CARDS_SECONDS : PAUSE_SECONDS),
    ...moving.map((animation) => animation.finished),
  ]);
}

/** A click comes when a press ends, so a finger or a key held down could outlast the pause. */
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
