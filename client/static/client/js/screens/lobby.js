import * as api from "../api.js";
import { el, form, grid } from "../dom.js";
import { GAMES } from "../games/index.js";
import { session } from "../session.js";
import { card } from "../table/cards.js";
import { chip, denominations } from "../table/chips.js";
import { exclusionNotice, title } from "../words.js";
import { door } from "./account.js";

export async function lobby({ reopen }) {
  const { player } = session;
  const [tables, unfinished] = await Promise.all([
    // With no token, the API lists the house's tables.
    player || session.hasPassword ? api.all("tables") : [],
    player ? api.all("rounds?status=open") : [],
  ]);
  const section = ([slug, game]) =>
    tables.some((table) => table.game === slug) &&
    gameSection(
      game,
      tables.filter((table) => table.game === slug),
      unfinished,
    );
  return el(
    "div.lobby",
    player ? welcome(player) : door(reopen),
    el("div.games", Object.entries(GAMES).map(section)),
  );
}

function welcome({ username, status, exclusion }) {
  const { currency, play_money } = session.wallet;
  return el(
    "div.welcome",
    el(
      "div",
      el("h1", "Choose a table"),
      el("p", "Welcome, ", el("bdi", { id: "username" }, username), "."),
      el(
        "p",
        play_money
          ? `${currency} is play money. It has no cash value.`
          : `You are playing for real money, in ${currency}.`,
      ),
      exclusion && el("p.problem", exclusionNotice(exclusion)),
      status === "blocked" &&
        el("p.problem", "Your account is blocked. You can still finish an open round."),
    ),
    play_money && refill(),
  );
}

export function refill() {
  async function submit() {
    const entry = await api.send("POST", `wallets/${session.wallet.currency}/refills`);
    await session.refresh();
    return `Added ${entry.amount} ${entry.currency}.`;
  }
  return form(submit, el("button", "Refill play money"));
}

function gameSection(game, tables, unfinished) {
  const ofClass = (name) => {
    const listed = tables.filter((table) => table.class === name);
    const items = listed.map((table) =>
      tableLink(
        table,
        unfinished.some((round) => round.table === table.slug),
      ),
    );
    return items.length > 0 && [el("h3", `${title(name)} tables`), el(`ul.tables.${name}`, items)];
  };
  // Tables that share their rules are explained once.
  const byRules = new Map();
  for (const table of tables) {
    const key = JSON.stringify(table.rules);
    byRules.set(key, [...(byRules.get(key) ?? []), table]);
  }
  const explain = (alike) =>
    rulesOf(alike[0], byRules.size > 1 && alike.map((table) => title(table.tier)).join(", "));
  return el(
    "section.game",
    { "aria-label": game.name },
    el(
      "div.poster",
      el("div", el("h2", game.name), el("p", game.pitch)),
      el("div.fan", { "aria-hidden": "true" }, game.emblem.map(card)),
    ),
    el("div.listing", ofClass("white"), ofClass("vip"), [...byRules.values()].map(explain)),
  );
}

function tableLink(table, unfinished) {
  const currency = session.wallet?.currency;
  const limit = currency
    ? table.limits.find((limit) => limit.currency === currency)
    : table.limits[0];
  const barred =
    (!table.open && "Closed") ||
    (!limit && `No ${currency ?? "bets"} here`) ||
    (table.vip_only && !session.player?.vip && "VIP players only");
  const content = [
    limit &&
      el("span.token", { "aria-hidden": "true" }, chip(denominations(limit)[0], limit.digits)),
    el(
      "span.name",
      el("b", title(table.tier)),
      " ",
      limit && el("span", `${limit.minimum} to ${limit.maximum} ${currency ?? ""}`),
    ),
    " ",
    el(
      unfinished ? "span.tag" : "span.invitation",
      unfinished ? "Finish your round" : barred || "Sit down",
    ),
  ];
  return el(
    "li",
    barred && !unfinished
      ? el("div", content)
      : el("a", { href: `#/tables/${table.slug}` }, content),
  );
}

/** A table's house edge, with its pay table and rules folded beneath. */
export function rulesOf(table, where) {
  const game = GAMES[table.game];
  const { headings, rows } = game.payTable(table.rules);
  const edges = Object.entries(table.house_edge).map(
    ([spot, edge]) =>
      percent(edge) + (game.openingSpots.length > 1 ? ` on ${spot.toUpperCase()}` : ""),
  );
  return el(
    "div.rules",
    where && el("h3", where),
    el("p.edge", `House edge with best play: ${edges.join(", ")}`),
    el(
      "details",
      el("summary", "Pay table and rules"),
      grid(`${game.name} pay table`, headings, rows),
      el(
        "ul",
        game.rules(table.rules).map((rule) => el("li", rule)),
      ),
    ),
  );
}

const percent = (share) => `${(100 * Number(share)).toFixed(2)}%`;
