import { el, fill } from "../dom.js";
import { chip, rack } from "../table/chips.js";

/**
 * The chip that has been picked up, if any. It follows a mouse pointer. On a touch screen it is
 * only shown raised in the rack.
 */
export function chipInHand(seat, surface, signal) {
  const cursor = el("div.in-hand", { "aria-hidden": "true" });
  const tray = rack(seat, (value) => hold(seat.betting && value !== hand.value ? value : null));
  const hand = { value: null, cursor, rack: tray.element, putBack: () => hold(null) };

  function hold(value) {
    hand.value = value;
    tray.mark(value);
    fill(cursor, value && chip(value, seat.wallet.digits));
  }

  surface.addEventListener("pointermove", ({ clientX, clientY, pointerType }) => {
    cursor.hidden = pointerType !== "mouse";
    cursor.style.translate = `${clientX}px ${clientY}px`;
  });
  // Touch fires pointerleave after every tap, so only a mouse puts the chip back this way. With
  // touch, a tap outside the table puts it back.
  surface.addEventListener("pointerleave", ({ pointerType }) => {
    cursor.hidden = true;
    if (pointerType === "mouse") hold(null);
  });
  addEventListener("pointerdown", ({ target }) => target.closest(".felt, .rail") || hold(null), {
    signal,
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && hold(null), { signal });
  cursor.hidden = true;
  hold(null);
  return hand;
}
