import { el, write } from "../dom.js";
import { t } from "../language.js";
import { units } from "../money.js";
import { FACE_DOWN, lay } from "../table/cards.js";
import { field } from "../table/field.js";
import { payTable } from "../table/pay-table.js";

const RANKS = "23456789TJQKA";

export function felt(seat) {
  const { rules } = seat.activeRules;
  const boxes = Array.from({ length: seat.table.boxes }, (_, index) => box(seat, index + 1));
  const pairplus = payTable(t("spot.pairplus"), rules.pairplus_pays);
  const bonus = payTable(t("poker.ante_bonus"), rules.ante_bonus_pays);
  const [dealerCards, dealerNote] = [el("div.hand"), el("p.note")];
  // A phone's boxes are narrow, so the hand to decide on is shown again, large.
  const [closeCards, closeNote] = [el("div.hand"), el("p.note")];
  const closeUp = el("div.close-up", { "aria-hidden": "true" }, closeCards, closeNote);

  /** The hands of the boxes with such a bet. */
  const handsWith = (isWinner) =>
    (seat.round?.state.boxes ?? [])
      .filter(({ box }) => seat.round.bets.some((bet) => bet.box === box && isWinner(bet)))
      .map((box) => box.hand);

  function draw() {
    const state = seat.round?.state;
    const dealer = state && (state.dealer ?? { cards: Array(3).fill(FACE_DOWN) });
    lay(dealerCards, sorted(dealer));
    const standing = dealer?.qualifies ? `hand.${dealer.hand}` : "poker.not_qualified";
    write(dealerNote, t(dealer?.hand ? standing : "poker.queen_high"));
    pairplus.light(handsWith((bet) => bet.spot === "pairplus" && bet.result === "win"));
    bonus.light(handsWith((bet) => bet.result && units(bet.bonus) > 0));

    const deciding = state?.boxes.find(({ box }) => box === seat.decidingBox);
    closeUp.hidden = !deciding;
    lay(closeCards, sorted(deciding), { still: true });
    write(closeNote, deciding && t(`hand.${deciding.hand}`));
    for (const box of boxes) box.draw();
  }

  const dealer = { role: "group", "aria-label": t("table.dealer") };
  return {
    house: [
      el("div.left", pairplus.element),
      el("div.dealer", dealer, dealerCards, dealerNote),
      el("div.right", bonus.element),
      closeUp,
    ],
    players: boxes.map((box) => box.element),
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

function box(seat, number) {
  const fields = ["pairplus", "ante", "play"].map((spot) =>
    field(seat, { box: number, spot, action: "call" }),
  );
  const [cards, note, verdict] = [el("div.hand"), el("p.note"), el("span.word.decided")];
  fields.at(-1).element.querySelector(".ring").append(verdict);
  const element = el(
    "div.box",
    { role: "group", "aria-label": t("table.box", { box: number }) },
    el("div.cards", cards),
    note,
    fields.map((field) => field.element),
    el("b.number", { "aria-hidden": "true" }, number),
  );

  function draw() {
    const dealt = seat.round?.state.boxes.find((box) => box.box === number);
    const decision = dealt?.decision ?? seat.pressedOn(number)?.action;
    element.classList.toggle("dealt", Boolean(dealt));
    element.classList.toggle("folded", decision === "fold");
    element.ariaCurrent = seat.decidingBox === number ? "true" : null;
    lay(cards, sorted(dealt));
    write(note, dealt?.hand && t(`hand.${dealt.hand}`));
    write(verdict, decision === "fold" && t("poker.folded"));
    for (const field of fields) field.draw();
  }
  return { element, draw };
}
