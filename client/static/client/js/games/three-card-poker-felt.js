import { toOne } from "../descriptions.js";
import { el, write } from "../dom.js";
import { countPresses } from "../gestures.js";
import { t } from "../language.js";
import { units } from "../money.js";
import { buttons } from "../table/buttons.js";
import { FACE_DOWN, lay } from "../table/cards.js";
import { field } from "../table/field.js";
import { confirmIfShort } from "../table/funds-warning.js";
import { chipInHand } from "./chip-in-hand.js";

const SPOTS = ["pairplus", "ante", "play"];
const RANKS = "23456789TJQKA";

export function felt(seat, { surface, messages, signal }) {
  const { rules } = seat.activeRules;
  const hand = chipInHand(seat, surface, signal);
  const boxes = Array.from({ length: seat.table.boxes }, (_, index) => box(seat, index + 1, hand));
  const rail = buttons(seat, {
    actions: ["fold", "call"],
    forAll: { action: "call", label: t("poker.call_all") },
    confirm: () => confirmIfShort(seat, "ante"),
  });
  const pairplus = payTable("pairplus", t("spot.pairplus"), rules.pairplus_pays);
  const bonus = payTable("bonus", t("poker.ante_bonus"), rules.ante_bonus_pays);
  const [dealerCards, dealerNote] = [el("div.hand"), el("p.note")];

  /** The hands of the boxes with such a bet. */
  const handsWith = (isWinner) =>
    (seat.round?.state.boxes ?? [])
      .filter(({ box }) => seat.round.bets.some((bet) => bet.box === box && isWinner(bet)))
      .map((box) => box.hand);

  function draw() {
    const state = seat.round?.state;
    const dealer = state && (state.dealer ?? { cards: Array(3).fill(FACE_DOWN) });
    if (!seat.betting) hand.putBack();
    lay(dealerCards, sorted(dealer));
    const standing = dealer?.qualifies ? `hand.${dealer.hand}` : "poker.not_qualified";
    write(dealerNote, t(dealer?.hand ? standing : "poker.queen_high"));
    pairplus.light(handsWith((bet) => bet.spot === "pairplus" && bet.result === "win"));
    bonus.light(handsWith((bet) => bet.result && units(bet.bonus) > 0));
    for (const part of [rail, ...boxes]) part.draw();
  }

  // On a small screen each box is a row, and these stand once above the fields.
  const headings = SPOTS.map((spot) => el("span", t(`spot.${spot}`)));
  return {
    layout: [
      el(
        "div.house",
        pairplus.element,
        el(
          "div.dealer",
          { role: "group", "aria-label": t("poker.dealer") },
          dealerCards,
          dealerNote,
        ),
        bonus.element,
      ),
      messages,
      el(
        "div.boxes",
        el("p.headings", { "aria-hidden": "true" }, headings),
        boxes.map((box) => box.element),
      ),
    ],
    rail: [hand.rack, rail.element, hand.cursor],
    draw,
  };
}

/** As dealt until the hand has its name. Then a pair comes first, and otherwise the highest card. */
function sorted({ cards = [], hand } = {}) {
  if (!hand) return cards;
  const alike = (rank) => cards.filter((card) => card[0] === rank).length;
  const aceIsLow = hand.startsWith("straight") && alike("2") > 0;
  const order = ([rank]) =>
    20 * alike(rank) + (aceIsLow && rank === "A" ? -1 : RANKS.indexOf(rank));
  return cards.toSorted((one, other) => order(other) - order(one));
}

function box(seat, number, hand) {
  const at = (spot) => ({ box: number, spot, name: seat.game.betName({ box: number, spot }) });
  function drop(chips) {
    if (hand.value) return [...chips, hand.value];
    return chips.length ? [] : [units(seat.limit.minimum)];
  }
  const opening = (spot) =>
    field(seat, {
      ...at(spot),
      usable: () => seat.betting,
      onclick: () => seat.place(number, spot, drop),
    });
  const call = () => seat.choices.find((it) => it.box === number && it.action === "call");
  const play = field(seat, {
    ...at("play"),
    usable: () => seat.canDecide && Boolean(call()),
    onclick: () => seat.decide(call()),
  });
  const fields = [opening("pairplus"), opening("ante"), play];
  for (const { element } of fields.slice(0, 2)) countPresses(element, () => hand.value);

  const name = t("poker.box", { box: number });
  const [cards, note] = [el("div.hand"), el("p.note")];
  const element = el(
    "div.box",
    { role: "group", "aria-label": name },
    el(
      "div",
      cards,
      el("b.number", { "aria-hidden": "true" }, number),
      note,
      fields.map((field) => field.element),
    ),
  );

  function draw() {
    const dealt = seat.round?.state.boxes.find((box) => box.box === number);
    const isFolded = (dealt?.decision ?? seat.pressedOn(number)?.action) === "fold";
    element.classList.toggle("dealt", Boolean(dealt));
    element.classList.toggle("folded", isFolded);
    element.ariaCurrent = seat.decidingBox === number ? "true" : null;
    lay(cards, sorted(dealt));
    const held = dealt?.hand && t(`hand.${dealt.hand}`);
    write(note, isFolded ? t("poker.after_fold", { hand: held }) : (held ?? name));
    play.element.tabIndex = call() ? 0 : -1;
    for (const field of fields) field.draw();
  }
  return { element, draw };
}

/** `light(hands)` lights those rows, and no others. */
function payTable(kind, caption, pays) {
  const best = Object.entries(pays).sort(([, one], [, other]) => other - one);
  const rows = best.map(([hand, odds]) =>
    el("tr", el("th", { scope: "row" }, t(`hand.${hand}`)), el("td", toOne(odds))),
  );
  return {
    element: el(`table.pays.${kind}`, el("caption", caption), el("tbody", rows)),
    light: (hands) =>
      rows.forEach((row, at) => row.classList.toggle("lit", hands.includes(best[at][0]))),
  };
}
