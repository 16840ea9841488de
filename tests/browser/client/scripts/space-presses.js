// Dates each press `pressGap` ms after the one before, since a test presses faster than a person,
// and on a loaded machine at no exact time.
window.pressGap = 1000;
for (const type of ["pointerdown", "keydown"]) {
  const date = (event) => {
    window.pressedAt = (window.pressedAt ?? 0) + window.pressGap;
    Object.defineProperty(event, "timeStamp", { value: window.pressedAt });
  };
  addEventListener(type, date, { capture: true });
}
