// Ignores the second half of a double click or tap, and a press on a button that was not yet usable
// when the press began. It covers the whole page, since the first press may uncover any button.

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

/** The previous press, and the press whose click has not fired yet. */
let [last, pressing] = [null, null];

function isInPlace({ key, clientX: x, clientY: y, target }) {
  // After a press on a disabled button, the whole row counts as one place: its buttons may move.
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
  // A click fires on release, and by then a button may have appeared or been enabled.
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
  if (!["Enter", " "].includes(event.key)) last = pressing = null;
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

let space = { isHeld: false, wasUsed: false };

/** For a click that does something else with the space bar down. Its release then clicks nothing. */
export const isSpaceHeld = () => (space.wasUsed = space.isHeld);

on("keydown", (event) => {
  if (event.key !== " ") return;
  space.isHeld = true;
  // Keeps a table from scrolling away under the pointer.
  const isControl = event.target.closest("button, input, select, summary");
  if (!isControl && document.querySelector(".table")) event.preventDefault();
});
on("keyup", (event) => {
  if (event.key !== " ") return;
  if (space.wasUsed) event.preventDefault();
  space = {};
});
addEventListener("blur", () => (space = {}));
