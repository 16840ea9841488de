// One gesture does one thing, and only what the player could see when it began. This holds for the
// whole page, since a first press may open or close anything under the second.

// A press this soon after another, in the same place, is part of the same gesture.
const [GESTURE_MS, SLIP_PX] = [500, 16];
const CONTROLS = "button, a, summary";
const IS_ON = "button:not([hidden], [aria-disabled=true])";

const counters = new WeakMap();
const counts = (control) => counters.get(control)?.();

/** Every press on this control counts, however quick, for as long as `when()` is true. */
export function countPresses(control, when = () => true) {
  counters.set(control, when);
}

/** The press before, and the one whose click is still to come. */
let [last, pressing] = [null, null];

function isInPlace({ key, clientX: x, clientY: y, target }) {
  // Buttons that were off come back as other buttons, in other places along their row.
  if (last.isEarly && target.closest(".buttons")) return true;
  if (key || last.key) return Boolean(key && last.key);
  const { left, right, top, bottom } = last.area ?? {};
  const isInside = left <= x && x <= right && top <= y && y <= bottom;
  return isInside || Math.hypot(x - last.x, y - last.y) <= SLIP_PX;
}

function begin(event) {
  const { key, clientX: x, clientY: y, target, timeStamp: at } = event;
  const control = target.closest(CONTROLS);
  const isSecond = last && at - last.at < GESTURE_MS && isInPlace(event);
  const isIgnored = isSecond && !(control === last.control && counts(control) && !last.isIgnored);
  // A click comes on release, by when a button may have appeared, or have come on.
  const buttons = new Set(document.querySelectorAll(IS_ON));
  const isEarly = control?.closest(".buttons") && (!buttons.has(control) || isIgnored);
  const area = control?.getBoundingClientRect();
  last = pressing = { key, x, y, at, control, area, buttons, isEarly, isIgnored };
}

const on = (type, listener) => addEventListener(type, listener, { capture: true });

on("pointerdown", begin);
on("pointercancel", () => (last = pressing = null)); // The finger is scrolling.
on("keydown", (event) => {
  const control = event.target.closest(CONTROLS);
  if (!["Enter", " "].includes(event.key)) last = null;
  else if (!event.repeat) begin(event);
  // A key held down would otherwise press whatever the focus moves to next.
  else if (control && !counts(control)) event.preventDefault();
});
on("click", (event) => {
  const button = event.target.closest("button");
  const wasOff = button && pressing && !pressing.buttons.has(button);
  // The player's system may allow a double click more time.
  const isDouble = event.detail > 1 && !counts(button);
  if (pressing?.isIgnored || wasOff || isDouble) {
    event.preventDefault();
    event.stopPropagation();
  }
  pressing = null;
});
