import { ask, el, fill } from "../dom.js";
import { units } from "../money.js";
import { session } from "../session.js";
import { FACE_DOWN, lay } from "../table/cards.js";
import { chip, rack } from "../table/chips.js";
import { buttons, field } from "../table/controls.js";
import { title } from "../words.js";

const HELP =
  "Click a chip to pick it up, and a field to drop one there. To put it back, move off the table, " +
  "click the chip again or press Escape. With no chip in hand, a click on an empty field bets the " +
  "minimum, and a click on a bet cancels it. A click on a box's PLAY field calls that box.";

export function felt(seat, { surface, messages, signal }) {
  const { rules } = seat.table;
  const hand = chipInHand(seat, surface, signal);
  const deciding = () => seat.round?.actions[0]?.box;
  const boxes = Array.from({ length: seat.table.boxes }, (_, index) =>
    box(seat, index + 1, hand, deciding),
  );
  const rail = buttons(seat, {
    actions: ["fold", "call"],
    box: deciding,
    confirm: () => enoughToCall(seat, signal),
  });
  const dealerCards = el("div.hand");
  const dealerNote = el("p.note");

  function draw() {
    const dealer = seat.round?.state.dealer;
    if (!seat.betting) hand.putBack();
    lay(dealerCards, dealer?.cards ?? (seat.round ? Array(3).fill(FACE_DOWN) : []));
    const standing = dealer?.qualifies
      ? `Dealer: ${title(dealer.hand)}`
      : "Dealer does not qualify";
    fill(dealerNote, dealer ? standing : "Dealer plays with queen high");
    for (const part of [...boxes, rail]) part.draw();
  }

  return {
    layout: [
      el(
        "div.house",
        payTable("PAIRPLUS", rules.pairplus_pays),
        el("div.dealer", { role: "group", "aria-label": "Dealer" }, dealerCards, dealerNote),
        payTable("Ante bonus", rules.ante_bonus_pays),
      ),
      messages,
      el(
        "div.boxes",
        boxes.map((box) => box.element),
      ),
    ],
    rail: [hand.rack, rail.element, hand.cursor],
    help: HELP,
    prompt: () => `Box ${deciding()}: call or fold?`,
    draw,
  };
}

function box(seat, number, hand, deciding) {
  const at = (spot) => ({
    box: number,
    spot,
    label: spot.toUpperCase(),
    name: seat.game.betName({ box: number, spot }),
  });
  const opening = (spot) =>
    field(seat, {
      ...at(spot),
      usable: () => seat.betting,
      onclick() {
        const chips = seat.chipsOn(number, spot);
        if (hand.value) seat.place(number, spot, [...chips, hand.value]);
        else seat.place(number, spot, chips.length ? [] : [units(seat.limit.minimum)]);
      },
    });
  const call = () =>
    seat.round?.actions.find((choice) => choice.box === number && choice.action === "call");
  const play = field(seat, {
    ...at("play"),
    usable: () => !seat.busy && !!call(),
    onclick: () => seat.decide(call()),
  });
  const fields = [opening("pairplus"), opening("ante"), play];

  const cards = el("div.hand");
  const note = el("p.note");
  const element = el(
    "div.box",
    { role: "group", "aria-label": `Box ${number}` },
    cards,
    note,
    fields.map((field) => field.element),
  );

  function draw() {
    const dealt = seat.round?.state.boxes.find((box) => box.box === number);
    const folded = dealt?.decision === "fold";
    lay(cards, dealt?.cards ?? []);
    fill(note, folded ? "Folded" : dealt ? title(dealt.hand) : `Box ${number}`);
    element.classList.toggle("folded", folded);
    element.ariaCurrent = deciding() === number ? "true" : null;
    play.element.tabIndex = call() ? 0 : -1;
    for (const field of fields) field.draw();
  }
  return { element, draw };
}

/**
 * The chip that has been picked up, if any. It follows a mouse pointer. On a touch screen it is
 * only shown raised in the rack.
 */
function chipInHand(seat, surface, signal) {
  const cursor = el("div.in-hand", { "aria-hidden": "true" });
  const tray = rack(seat, (value) => hold(seat.betting && value !== hand.value ? value : null));
  const hand = { value: null, cursor, rack: tray.element, putBack: () => hold(null) };

  function hold(value) {
    hand.value = value;
    tray.mark(value);
    fill(cursor, value && chip(value, seat.limit.digits));
  }

  surface.addEventListener("pointermove", ({ clientX, clientY, pointerType }) => {
    cursor.hidden = pointerType !== "mouse";
    cursor.style.translate = `${clientX}px ${clientY}px`;
  });
  // Touch fires pointerleave after every tap, so only a mouse puts the chip back this way. With
  // touch, a tap outside the table puts it back.
  surface.addEventListener("pointerleave", ({ pointerType }) => {
    cursor.hidden = true;
    if (pointerType === "mouse") hold(null);
  });
  addEventListener("pointerdown", ({ target }) => surface.contains(target) || hold(null), {
    signal,
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && hold(null), { signal });
  cursor.hidden = true;
  hold(null);
  return hand;
}

function payTable(caption, pays) {
  const best = Object.entries(pays).sort(([, one], [, other]) => other - one);
  const line = ([hand, odds]) =>
    el("tr", el("th", { scope: "row" }, title(hand)), el("td", `${odds}:1`));
  return el("table.pays", el("caption", caption), el("tbody", best.map(line)));
}

async function enoughToCall(seat, signal) {
  const left = () => seat.balance - seat.total();
  const calls = seat.total("ante");
  if (left() >= calls) return true;
  await session.refresh(); // Money may have come in since the last answer.
  // A deal that cannot be paid for at all is left for the server to refuse.
  if (left() >= calls || left() < 0) return true;
  return ask({
    title: "Too little left to call",
    text:
      `This deal leaves you ${seat.spell(left())}, and calling every ANTE takes ${seat.spell(calls)}. ` +
      "A box that you cannot call must be folded.",
    yes: "Deal anyway",
    no: "Change my bets",
    signal,
  });
}
