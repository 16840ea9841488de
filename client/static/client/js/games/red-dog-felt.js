import { el, fill } from "../dom.js";
import { card, FACE_DOWN, lay } from "../table/cards.js";
import { rack } from "../table/chips.js";
import { buttons, control, field } from "../table/controls.js";

const HELP =
  "Choose a chip, then click the round spot to add it. To take the top chip off, click with the " +
  "space bar held, press Backspace on the spot, or use Undo.";

export function felt(seat, { messages, signal }) {
  const { rules } = seat.table;
  const { minimum, maximum } = seat.limit;
  const space = spaceBar(signal);
  let [chosen] = seat.denominations;

  const chips = () => seat.chipsOn(1, "bet");
  const takeOff = () => chips().length > 0 && seat.place(1, "bet", chips().slice(0, -1));
  const spot = field(seat, {
    box: 1,
    spot: "bet",
    label: "Bet",
    name: "Bet",
    usable: () => seat.betting,
    onclick: () => (space.use() ? takeOff() : seat.place(1, "bet", [...chips(), chosen])),
  });
  spot.element.addEventListener(
    "keydown",
    ({ key }) => ["Backspace", "Delete"].includes(key) && takeOff(),
  );
  const raise = field(seat, { box: 1, spot: "raise", label: "Raise", name: "Raise bet" });

  const tray = rack(seat, (value) => tray.mark((chosen = value)));
  tray.mark(chosen);
  const undo = control("Undo", takeOff, { usable: () => seat.betting && chips().length > 0 });
  const rail = buttons(seat, { actions: ["raise", "call"], box: () => 1, extra: [undo] });

  const places = [el("div.place.first"), el("div.place.second"), el("div.place.third")];
  const marks = Object.entries(rules.spread_pays).map(([spread, odds]) =>
    el("li", { value: spread }, el("b", spread), el("span", `${odds}:1`)),
  );
  const call = el("p.call");

  function draw() {
    const state = seat.round?.state;
    places.forEach((place, index) => lay(place, state?.cards.slice(index, index + 1) ?? []));
    for (const mark of marks) mark.ariaCurrent = mark.value === state?.spread ? "true" : null;
    fill(call, state ? dealersCall(state) : `Three of a kind pays ${rules.three_of_a_kind_pays}:1`);
    raise.element.hidden = !state?.spread || state.decision === "call";
    for (const part of [spot, raise, rail]) part.draw();
  }

  return {
    layout: [
      el("p.crest", { "aria-hidden": "true" }, "Red Dog"),
      el("div.sign", el("b", "Limits"), el("span", `Min ${minimum}`), el("span", `Max ${maximum}`)),
      el("div.shoe", { "aria-hidden": "true" }, Array(5).fill(FACE_DOWN).map(card)),
      el("div.places", places),
      call,
      el("ol.spreads", { "aria-label": "Spreads and their odds" }, marks),
      el("div.spots", spot.element, raise.element),
      messages,
    ],
    rail: [rail.element, tray.element],
    help: HELP,
    prompt: () => `${dealersCall(seat.round.state)}. Raise or call?`,
    draw,
  };
}

function dealersCall({ cards, spread, odds }) {
  if (spread) return `Spread ${spread} pays ${odds}:1`;
  if (cards.length === 2) return "Neighbours";
  return cards[2][0] === cards[0][0] ? "Three of a kind" : "A pair";
}

/**
 * `use()` says whether the space bar is down. If it is, its release will not click the focused
 * button.
 */
function spaceBar(signal) {
  let [held, used] = [false, false];
  const on = (type, listener) =>
    addEventListener(type, (event) => event.key === " " && listener(event), { signal });
  on("keydown", (event) => {
    held = true;
    // Keeps the page from scrolling away under the pointer.
    if (!event.target.closest("button, input, select, summary")) event.preventDefault();
  });
  on("keyup", (event) => {
    if (used) event.preventDefault();
    held = used = false;
  });
  addEventListener("blur", () => (held = used = false), { signal });
  return { use: () => (used = held) };
}
