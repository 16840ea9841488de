import { el, write } from "../dom.js";
import { t } from "../language.js";
import { lay } from "../table/cards.js";
import { field } from "../table/field.js";
import { oddsBySpot, SIDES } from "./baccarat.js";

const FROM_LEFT = ["player_pair", "player", "tie", "banker", "banker_pair"];

export function felt(seat) {
  const odds = oddsBySpot(seat.activeRules.rules);
  const fields = FROM_LEFT.filter((spot) => odds[spot]).map((spot) =>
    field(seat, { spot, odds: odds[spot] }),
  );
  const hands = SIDES.map(hand);
  const call = el("p.call");

  function draw() {
    const state = seat.round?.state;
    for (const hand of hands) hand.draw(state);
    write(call, state?.winner && t(`baccarat.winner.${state.winner}`));
    const pairs = SIDES.filter((side) => state?.[side].pair).map((side) => `${side}_pair`);
    for (const { element, draw } of fields) {
      const isOn = (spot) => element.classList.contains(spot);
      element.classList.toggle("came-up", [state?.winner, ...pairs].some(isOn));
      draw();
    }
  }

  return {
    house: [
      el("p.crest", { "aria-hidden": "true" }, t("game.baccarat")),
      hands.map((it) => it.element),
      call,
    ],
    players: fields.map((field) => field.element),
    draw,
  };
}

function hand(side) {
  const [cards, total, name] = [el("div.hand"), el("p.total"), t(`spot.${side}`)];
  const element = el(
    `div.side.${side}`,
    { role: "group", "aria-label": name },
    el("div.heading", el("p", name), total),
    el("div.cards", cards),
  );
  function draw(state) {
    lay(cards, state?.[side].cards ?? []);
    write(total, String(state?.[side].total ?? ""));
    element.classList.toggle("came-up", state?.winner === side);
  }
  return { element, draw };
}
