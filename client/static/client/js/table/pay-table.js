import { toOne } from "../descriptions.js";
import { el } from "../dom.js";
import { t } from "../language.js";

/** A pay table on the felt, the best hand first. `light(hands)` lights those rows, and no others. */
export function payTable(caption, pays) {
  const best = Object.entries(pays).sort(([, one], [, other]) => other - one);
  const rows = best.map(([hand, odds]) =>
    el("tr", el("th", { scope: "row" }, t(`hand.${hand}`)), el("td", toOne(odds))),
  );
  return {
    element: el("table.pays", el("caption", caption), el("tbody", rows)),
    light: (hands) =>
      rows.forEach((row, at) => row.classList.toggle("lit", hands.includes(best[at][0]))),
  };
}
