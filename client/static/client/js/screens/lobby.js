// The list of tables, under a welcome or the sign-in form.

import * as api from "../api.js";
import { exclusionNotice, shortName, walletNotice } from "../descriptions.js";
import { el, form, write } from "../dom.js";
import { describeGrant, readGrants } from "../free-bets.js";
import { GAMES, loadGames } from "../games/index.js";
import { languagePicker } from "../language-picker.js";
import { formatList, pieces, t } from "../language.js";
import { formatAmount, formatWithCode } from "../money.js";
import { operator } from "../operator.js";
import { playSession } from "../play-session.js";
import { rulesOf } from "../rules.js";
import { session } from "../session.js";
import { card, loadDeck } from "../table/cards.js";
import { chip, denominations } from "../table/chips.js";
import { wallets } from "../wallets.js";
import { liveView } from "./live-view.js";
import { farewell, signInScreen } from "./sign-in.js";

export async function lobby({ signal, reopen }) {
  const { player, tables } = session;
  const { policy_version } = playSession.state;
  const follow = () =>
    playSession.state.policy_version === policy_version || reopen({ focus: false });
  playSession.changed.add(follow, signal);
  const open = () => (player ? api.all("rounds?status=open", { signal }) : []);
  const loading = loadGames(GAMES.filter((slug) => tables.some((table) => table.game === slug)));
  const section = (slug, game, unfinished) => {
    const own = tables.filter((table) => table.game === slug);
    // A game that is closed throughout is left out, unless the whole casino is.
    const isOn = (table) => table.open || unfinished.includes(table.slug);
    return (own.some(isOn) || !tables.some(isOn)) && gameSection(slug, game, own, unfinished);
  };
  const read = async () => {
    const reads = [loading, open(), readGrants(wallets.all, { signal }), loadDeck()];
    const [games, rounds, grants] = await Promise.all(reads);
    return { games, grants, unfinished: rounds.map((round) => round.table) };
  };
  const [sections] = await liveView(signal, read, ({ games, grants, unfinished }) => [
    grants.length > 0 && freeBets(grants),
    el(
      "div.games",
      Object.entries(games).map(([slug, game]) => section(slug, game, unfinished)),
    ),
  ]);
  return el(
    "div.lobby",
    languagePicker(session.locale, reopen),
    player ? welcome(player, signal) : signInScreen(reopen, signal),
    sections,
  );
}

function welcome({ username, status, exclusion }, signal) {
  const { currency, play_money } = wallets.current ?? {};
  const name = el("bdi", { id: "username" }, username);
  const trouble = el("p.problem", { role: "status" });
  const drawTrouble = () => write(trouble, walletNotice(wallets.current, wallets.away));
  drawTrouble();
  wallets.changed.add(drawTrouble, signal);
  return el(
    "div.welcome",
    el(
      "div",
      el("h1", t("lobby.title")),
      farewell(),
      // An operator's player may have a made-up username here, so do not greet them by it.
      operator.slug === "house" && el("p", pieces("lobby.welcome", { name })),
      currency && el("p", t(play_money ? "lobby.play_money" : "lobby.real_money", { currency })),
      exclusion && el("p.problem", exclusionNotice(exclusion)),
      status === "blocked" && el("p.problem", t("lobby.blocked")),
      trouble,
    ),
    play_money && form(() => wallets.refill(), el("button", t("wallet.refill"))),
  );
}

function freeBets(grants) {
  const item = (grant) => {
    const onclick = () => wallets.of(grant.currency) && wallets.use(grant.currency);
    const link = (slug) => el("a", { href: `#/tables/${slug}`, onclick }, session.tableName(slug));
    const links = grant.tables.filter((slug) => session.table(slug)).map(link);
    return el("li", el("b", describeGrant(grant)), el("div", links));
  };
  return el(
    "section.panel.free-bets",
    el("h2", t("free.title")),
    el("ul", grants.map(item)),
    el("p", t("free.how")),
  );
}

function gameSection(slug, game, tables, unfinished) {
  const ofClass = (name) => {
    const items = tables
      .filter((table) => table.class === name)
      .map((table) => tableLink(table, unfinished.includes(table.slug)));
    return items.length > 0 && [el("h3", t(`class.${name}`)), el(`ul.tables.${name}`, items)];
  };
  // Tables that share their rules are explained once.
  const byRules = new Map();
  for (const table of tables) {
    const key = JSON.stringify(table.rules);
    byRules.set(key, [...(byRules.get(key) ?? []), table]);
  }
  const explain = (alike) =>
    rulesOf(game, alike[0], byRules.size > 1 && formatList(alike.map(shortName)));
  return el(
    "section.game",
    { "aria-label": t(`game.${slug}`) },
    el(
      "div.poster",
      el("div", el("h2", t(`game.${slug}`)), el("p", t(`pitch.${slug}`))),
      el("div.fan", { "aria-hidden": "true" }, game.emblem.map(card)),
    ),
    el("div.listing", ofClass("white"), ofClass("vip"), [...byRules.values()].map(explain)),
  );
}

function tableLink(table, unfinished) {
  const { currency } = wallets;
  const limits = table.limits.filter((limit) => !session.player || limit.currency === currency);
  const barred =
    (!table.open && t("lobby.closed")) ||
    (!limits.length && t("lobby.other_currency")) ||
    (table.vip_only && !session.player?.vip && t("lobby.vip_only"));
  const range = ({ minimum, maximum, currency }) =>
    el(
      "span",
      t("lobby.range", {
        minimum: formatAmount(minimum),
        maximum: formatWithCode(maximum, currency),
      }),
    );
  const token = ([limit]) =>
    limit &&
    el("span.token", { "aria-hidden": "true" }, chip(denominations(limit, table)[0], limit.digits));
  const content = [
    token(limits),
    el(
      "span.name",
      el("b", shortName(table)),
      limits.map((limit) => [" ", range(limit)]),
    ),
    " ",
    unfinished
      ? el("span.tag", t("lobby.finish"))
      : el("span.invitation", barred || t("lobby.sit")),
  ];
  return el(
    "li",
    barred && !unfinished
      ? el("div", content)
      : el("a", { href: `#/tables/${table.slug}` }, content),
  );
}
