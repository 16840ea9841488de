import { toOne } from "../descriptions.js";
import { el, write } from "../dom.js";
import { t } from "../language.js";
import { lay } from "../table/cards.js";
import { field } from "../table/field.js";
import { dealersCall } from "./red-dog.js";

export function felt(seat) {
  const { rules } = seat.activeRules;
  const spot = field(seat, { spot: "bet" });
  const raise = field(seat, { spot: "raise", action: "raise" });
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
    for (const part of [spot, raise]) part.draw();
  }

  return {
    house: [
      el("p.crest", { "aria-hidden": "true" }, t("game.red-dog")),
      el("div.places", places),
      call,
      el("ol.spreads", { "aria-label": t("red-dog.ladder") }, marks),
      trips,
    ],
    players: [spot.element, raise.element],
    draw,
  };
}
