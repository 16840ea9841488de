import { toOne } from "../descriptions.js";
import { el, write } from "../dom.js";
import { countPresses } from "../gestures.js";
import { t } from "../language.js";
import { buttons, control } from "../table/buttons.js";
import { lay } from "../table/cards.js";
import { rack } from "../table/chips.js";
import { field } from "../table/field.js";
import { confirmIfShort } from "../table/funds-warning.js";

export function felt(seat, { messages, signal }) {
  const { rules } = seat.activeRules;
  const space = spaceBar(signal);
  let [chosen] = seat.denominations;

  const takeOff = () => seat.total() > 0 && seat.place(1, "bet", (chips) => chips.slice(0, -1));
  const spot = field(seat, {
    box: 1,
    spot: "bet",
    name: t("spot.bet"),
    usable: () => seat.betting,
    onclick: () => (space.use() ? takeOff() : seat.place(1, "bet", (chips) => [...chips, chosen])),
  });
  spot.element.addEventListener(
    "keydown",
    ({ key }) => ["Backspace", "Delete"].includes(key) && takeOff(),
  );
  const raise = field(seat, {
    box: 1,
    spot: "raise",
    name: t("red-dog.raise_bet"),
    usable: () => seat.canDecide,
    onclick: () => seat.decide(seat.choices.find((choice) => choice.action === "raise")),
  });

  const tray = rack(seat, (value) => tray.mark((chosen = value)));
  tray.mark(chosen);
  const undo = control(() => t("button.undo"), takeOff, {
    usable: () => seat.betting && seat.total() > 0,
  });
  countPresses(spot.element);
  countPresses(undo.element);
  const rail = buttons(seat, {
    actions: ["raise", "call"],
    extra: [undo],
    confirm: () => confirmIfShort(seat, "bet"),
  });

  const places = [el("div.place.first"), el("div.place.second"), el("div.place.third")];
  const marks = Object.entries(rules.spread_pays).map(([spread, odds]) =>
    el("li", { value: spread }, el("b", spread), el("span", toOne(odds))),
  );
  const trips = el("p.trips", `${t("hand.three_of_a_kind")} ${toOne(rules.three_of_a_kind_pays)}`);
  const call = el("p.call");

  function draw() {
    const state = seat.round?.state;
    const isWon = seat.betOn(1, "bet")?.result === "win";
    places.forEach((place, index) => lay(place, state?.cards.slice(index, index + 1) ?? []));
    for (const mark of marks) {
      mark.ariaCurrent = mark.value === state?.spread ? "true" : null;
      mark.classList.toggle("lit", isWon && mark.value === state.spread);
    }
    trips.classList.toggle("lit", isWon && !state.spread);
    write(call, state && (state.spread || !state.isDealing) && dealersCall(state));
    raise.element.hidden = !state?.spread || state.decision === "call";
    for (const part of [spot, raise, rail]) part.draw();
  }

  return {
    layout: [
      el(
        "div.board",
        el("p.crest", { "aria-hidden": "true" }, t("game.red-dog")),
        el("div.places", places),
        call,
        el("ol.spreads", { "aria-label": t("red-dog.ladder") }, marks),
        trips,
      ),
      // Above the spots, so that a longer message does not move them.
      messages,
      el("div.spots", spot.element, raise.element),
    ],
    rail: [rail.element, tray.element],
    draw,
  };
}

export function dealersCall({ cards, spread, odds }) {
  if (spread) return t("red-dog.spread_pays", { spread, odds: toOne(odds) });
  if (cards.length === 2) return t("red-dog.neighbours");
  return t(cards[2][0] === cards[0][0] ? "hand.three_of_a_kind" : "hand.pair");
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
