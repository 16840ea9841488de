// What has happened: the rounds, one round with its receipt and proof, and the statement.

import * as api from "../api.js";
import { el, facts, fill, form, grid, row } from "../dom.js";
import { check } from "../fairness.js";
import { GAMES } from "../games/index.js";
import { holds, proofOf } from "../log.js";
import { showNet, signed } from "../money.js";
import { session } from "../session.js";
import { card } from "../table/cards.js";
import { betResult, roundResult, title, when } from "../words.js";

const PAGE = 25;
const KINDS = { grant: "Play money" };
const IN_THE_LOG = {
  match: "This round is in the public log: each of its stakes and payouts leads to the log's root.",
  mismatch: "Warning: the casino's proof does not show that this round is in the public log.",
  unchecked: "This round is in the public log. This browser can check that only over HTTPS.",
};

const tableName = ({ table, game }) =>
  GAMES[game] && table.startsWith(`${game}-`)
    ? `${GAMES[game].name}, ${title(table.slice(game.length + 1))}`
    : title(table);

const inCurrency = (currency) =>
  session.walletOf(currency)?.play_money ? `${currency} (play money)` : currency;

const firstPage = (path) => api.page(`${path}?limit=${PAGE}`);

/** A list of the API as a table that grows by a page at a time. */
function paged({ results, next }, { caption, headings, cells, empty, shown = () => true }) {
  if (!results.length) return el("p", empty);
  const list = grid(caption, headings, results.filter(shown).map(cells));
  const older = form(
    async () => {
      ({ results, next } = await api.page(next));
      list.querySelector("tbody").append(...results.filter(shown).map(cells).map(row));
      if (!next) list.focus({ preventScroll: true });
      older.hidden = !next;
    },
    el("button", "Show older"),
  );
  return [list, next && older];
}

export async function rounds() {
  const outcome = (round) =>
    round.status === "settled" ? `${showNet(round)} ${round.currency}` : title(round.status);
  const list = paged(await firstPage("rounds"), {
    caption: "Your rounds, newest first",
    headings: ["Round", "Staked", "Back", "Net"],
    cells: (round) => [
      [
        el("a", { href: `#/rounds/${round.id}` }, tableName(round)),
        el("small", when(round.created_at)),
      ],
      round.staked,
      round.paid,
      outcome(round),
    ],
    empty: "You have not played a round yet.",
  });
  return el("div.sheet", el("h1", "History"), list);
}

export async function statement() {
  const { currency, balance, in_play } = session.wallet;
  const what = ({ kind, round, spot }) => {
    const name = KINDS[kind] ?? title(kind);
    return round
      ? el("a", { href: `#/rounds/${round}` }, spot ? `${name}, ${spot.toUpperCase()}` : name)
      : name;
  };
  const first = await firstPage(`wallets/${currency}/entries`);
  // Where the operator holds the money, transfers only mirror the stakes and payouts, and an
  // entry's balance is not the player's. So both are left out.
  const isTransfer = (entry) => entry.kind === "transfer";
  const hasBalances = !first.results.some(isTransfer);
  const list = paged(first, {
    caption: `Every ${hasBalances ? "movement" : "stake and payout"}, newest first`,
    headings: ["Entry", "Amount", ...(hasBalances ? ["Balance"] : [])],
    shown: (entry) => !isTransfer(entry),
    cells: (entry) => [
      [what(entry), el("small", when(entry.created_at))],
      signed(entry.amount),
      ...(hasBalances ? [entry.balance] : []),
    ],
    empty: "Nothing has moved in this wallet yet.",
  });
  const standing = facts({ Wallet: inCurrency(currency), Balance: balance, "In play": in_play });
  return el("div.sheet", el("h1", "Statement"), standing, list);
}

export async function roundDetail({ id, signal }) {
  const round = await api.get(`rounds/${id}`);
  // A game that is played only over the API has no cards to show here, but it has a receipt.
  const game = GAMES[round.game];
  const receipt = round.status !== "open" && (await api.get(`rounds/${id}/receipt`));
  const found = game && receipt && (await check(round, receipt.rules));
  const hand = ({ name, cards, note }) =>
    el(
      "figure",
      el("div.hand", cards.map(card)),
      el("figcaption", el("b", name), note && ` ${note}`),
    );
  const bet = (bet) => [
    game?.betName(bet) ?? bet.spot.toUpperCase(),
    bet.stake,
    bet.result ? betResult(bet)[0] : "Open",
    bet.payout ?? "–",
  ];
  const code = (text) => text && el("code", text);
  return el(
    "div.sheet",
    el("h1", tableName(round)),
    el(
      "p",
      receipt
        ? roundResult(round)
        : el("a", { href: `#/tables/${round.table}` }, "Finish this round"),
    ),
    game && el("div.showdown", game.hands(round.state).map(hand)),
    grid(
      `Bets in ${inCurrency(round.currency)}`,
      ["Bet", "Stake", "Result", "Back"],
      round.bets.toSorted((one, other) => one.box - other.box).map(bet),
    ),
    el(
      "section.panel",
      el("h2", "Receipt"),
      found && el("p.verdict", { "data-verdict": found.verdict }, found.text),
      facts({
        Round: code(round.id),
        Dealt: when(round.created_at),
        Ended: round.ended_at && when(round.ended_at),
        Commitment: code(round.fairness.commitment),
        "Your seed": code(round.fairness.client_seed),
        "The casino's seed": code(round.fairness.server_seed) ?? "Secret until the round ends",
      }),
      receipt && download("Download signed receipt", `receipt-${round.id}.json`, receipt),
    ),
    receipt && inTheLog(round.id, signal),
  );
}

/** A panel that fills itself in, since a round takes some seconds to reach the log. */
function inTheLog(id, signal) {
  const status = el(
    "p.in-log",
    { role: "status" },
    "This round is on its way into the public log.",
  );
  const panel = el("section.panel", el("h2", "Public log"), status);
  const show = async (proof) => {
    if (!proof) return;
    const verdict = !crypto.subtle ? "unchecked" : (await holds(proof, id)) ? "match" : "mismatch";
    status.dataset.verdict = verdict;
    fill(status, IN_THE_LOG[verdict]);
    panel.append(download("Download proof", `proof-${id}.json`, proof));
  };
  proofOf(id, signal).then(show, (refusal) => fill(status, refusal.message));
  return panel;
}

function download(label, name, content) {
  const save = () => {
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(content, null, 2)], { type: "application/json" }),
    );
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return el("button", { onclick: save }, label);
}
