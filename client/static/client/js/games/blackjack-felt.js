import { shape } from "../deck/svg.js";
import { toOne } from "../descriptions.js";
import { el, write } from "../dom.js";
import { t } from "../language.js";
import { FACE_DOWN, lay } from "../table/cards.js";
import { field } from "../table/field.js";
import { slide } from "../table/motion.js";
import { payTable } from "../table/pay-table.js";
import { SIDE_BETS, totalOf } from "./blackjack.js";

export function felt(seat) {
  const { rules } = seat.activeRules;
  const offered = SIDE_BETS.filter((spot) => rules[`${spot}_pays`]);
  const pays = offered.map((spot) => payTable(t(`spot.${spot}`), rules[`${spot}_pays`]));
  const boxes = Array.from({ length: seat.table.boxes }, (_, at) => box(seat, at + 1, offered));
  const dealer = hand();
  const natural = t("blackjack.natural_pays", { odds: rules.natural_pays });
  const mottos = [
    t(rules.dealer_hits_soft_17 ? "blackjack.hits_soft_17" : "blackjack.stands_on_17"),
    t("blackjack.insurance_pays", { odds: toOne(2) }),
  ];

  function draw() {
    const state = seat.round?.state;
    // Once the deal is over, the hole card lies there, though no answer has it.
    const hasHole = state?.dealer.cards.length === 1 && "natural" in state.dealer;
    dealer.draw(
      hasHole ? { ...state.dealer, cards: [...state.dealer.cards, FACE_DOWN] } : state?.dealer,
    );
    const made = (spot) => (state?.side_wins ?? []).filter((it) => it.spot === spot);
    offered.forEach((spot, at) => pays[at].light(made(spot).map((it) => it.hand)));
    for (const box of boxes) box.draw();
  }

  return {
    house: [
      el("div.left", pays[0]?.element),
      el("div.dealer", { role: "group", "aria-label": t("table.dealer") }, dealer.element),
      el("div.right", pays[1]?.element),
      el(
        "p.mottos",
        el("b", natural),
        mottos.map((motto) => [" ", el("span", motto)]),
      ),
      arc(natural, mottos.join(" ◆ ")),
    ],
    players: boxes.map((box) => box.element),
    draw,
  };
}

/** The same words along the curve of a large table. */
function arc(first, second) {
  const line = (id, d, text) => [
    shape("path", { id, d, fill: "none" }),
    shape("text", { class: id }, shape("textPath", { href: `#${id}`, startOffset: "50%" }, text)),
  ];
  return shape(
    "svg",
    { class: "arc", viewBox: "0 0 900 84", "aria-hidden": "true" },
    shape("path", { class: "band", d: "M22 8Q450 82 878 8l6 25Q450 131 16 33z" }),
    line("upper", "M30 2Q450 70 870 2", first),
    line("lower", "M18 25Q450 113 882 25", second),
  );
}

/** A hand's cards, and its total. */
function hand() {
  const [cards, total] = [el("div.hand"), el("p.total")];
  const element = el("div.cards", cards, total);
  function draw(shown, isOpen) {
    lay(cards, shown?.cards ?? []);
    write(total, shown && totalOf(shown, isOpen));
    element.ariaCurrent = shown?.active ? "true" : null;
    element.classList.toggle("natural", Boolean(shown?.natural));
    element.classList.toggle(
      "out",
      shown?.total > 21 || Boolean(shown?.decisions?.includes("surrender")),
    );
  }
  return { element, cards, draw };
}

function box(seat, number, sideBets) {
  const at = (spot, joined) => field(seat, { box: number, spot, joined });
  const sides = sideBets.map((spot) => at(spot));
  const [bet, split, insurance] = [
    at("bet", "double"),
    at("split", "split_double"),
    at("insurance"),
  ];
  const hands = [hand(), hand()];
  const elements = (parts) => parts.map((part) => part.element);
  const element = el(
    "div.box",
    { role: "group", "aria-label": t("table.box", { box: number }) },
    el("div.hands", elements(hands)),
    el("div.bets", el("div.main", elements([bet, split, insurance])), elements(sides)),
    el("b.number", { "aria-hidden": "true" }, number),
  );

  function draw() {
    const dealt = seat.round?.state.hands.filter((it) => it.box === number) ?? [];
    const [first, second] = hands.map((it) => it.cards);
    if (dealt[1] && first.children.length === 2 && !second.children.length) {
      slide([...first.children], () => {
        hands[1].element.hidden = false;
        second.append(first.lastChild);
      });
    }
    hands[1].element.hidden = !dealt[1];
    hands.forEach((it, place) => it.draw(dealt[place], seat.playing));
    element.ariaCurrent = dealt.some((it) => it.active) ? "true" : null;
    // Insurance has been lost by the time of a split, which takes its place.
    split.element.hidden = !seat.chipsOn(number, "split").length;
    insurance.element.hidden = !split.element.hidden || !seat.chipsOn(number, "insurance").length;
    for (const field of [bet, split, insurance, ...sides]) field.draw();
  }
  return { element, draw };
}
