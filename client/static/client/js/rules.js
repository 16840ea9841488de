// A table's house edge, with its pay tables and rules folded beneath.

import { el, grid } from "./dom.js";
import { formatList, percent, t } from "./language.js";

/** `where` names the tables, if a game has several sets of rules. */
export function rulesOf(game, table, where) {
  const edges = Object.entries(table.house_edge).map(([spot, share]) =>
    game.openingSpots.length > 1
      ? t("rules.edge_on", { edge: percent(share), spot: t(`spot.${spot}`) })
      : percent(share),
  );
  const { headings, rows } = game.payTable(table.rules);
  return el(
    "div.rules",
    where && el("h3", where),
    el("p.edge", t("rules.edge", { edges: formatList(edges) })),
    el(
      "details",
      el("summary", t("rules.title")),
      grid(t("rules.pay_table", { game: t(`game.${table.game}`) }), headings, rows),
      el(
        "ul",
        game.rules(table.rules).map((rule) => el("li", rule)),
      ),
    ),
  );
}
