import { el } from "../dom.js";

/** Lays out the two sides of a game's felt, with the shoe and the table's `messages`. */
export const cloth = ({ house, players }, messages) =>
  el(
    "div.felt",
    el("div.landmarks", el("div.bank"), el("div.shoe", el("i"), el("i"), el("i"))),
    el("div.house", el("div", house)),
    // Above the spots, so that a longer message does not move them.
    messages,
    el("div.players", players),
  );
