// The player's wallets, as the server last told them. No figure here is worked out by the page.

import * as api from "./api.js";
import { t } from "./language.js";
import { Listeners } from "./listeners.js";
import { formatWithCode, units } from "./money.js";
import { playSession } from "./play-session.js";
import { site } from "./site.js";
import { sleep } from "./sleep.js";
import { thisTab } from "./storage.js";

const POLL_SECONDS = 5;
const POLLS_A_MINUTE = 60 / POLL_SECONDS;
const FIRST_BALANCE_SECONDS = 1;

// Reads and moves are numbered as they begin, so that a late answer never undoes a newer one.
let count = 0;
const newest = { move: 0, totals: 0, balances: 0 };
let isFrozen = false;
// The balance at the operator's wallet may be out of date, so the next poll asks for it.
let isStale = false;
// A rollback or a refund reaches that wallet later, and the ledger does not show when. So after a
// move that may cause one, count the polls: ask at each for a minute, and then once a minute.
let pollsWaited = null;
const told = new Map();

export const wallets = {
  /** Rows of GET /me/totals. `balance` is null until an operator's own wallet has told it. */
  all: [],
  currency: null,
  /** The operator's wallet did not answer when it was last asked for a balance. */
  away: false,
  /** How many times that wallet has answered with a balance. */
  answers: 0,
  /** Called when there is something new to show. */
  changed: new Listeners(),
  /** Called too if the ledger has moved. */
  moved: new Listeners(),
  /** Awaited before fresh totals are shown, so that a table can first play out what moved them. */
  async beforeShowing() {},

  of(currency) {
    return this.all.find((wallet) => wallet.currency === currency);
  },

  get current() {
    return this.of(this.currency);
  },

  use(currency) {
    this.currency = currency;
    thisTab.set("currency", currency);
    publish();
  },

  /** Keeps the wallet that was named or in use. Otherwise picks one that can play at `tables`. */
  choose(tables) {
    const limits = tables.flatMap((table) => table.limits);
    const minimums = ({ currency }) =>
      limits.filter((limit) => limit.currency === currency).map((limit) => units(limit.minimum));
    const taken = this.all.filter((wallet) => minimums(wallet).length > 0);
    const canPlay = (it) =>
      it.free_bets || it.balance === null || units(it.balance) >= Math.min(...minimums(it));
    const wallet =
      this.of(thisTab.get("currency")) ??
      taken.find((it) => !it.play_money && canPlay(it)) ??
      taken.find((it) => it.play_money) ??
      taken[0] ??
      this.all[0];
    this.use(wallet?.currency);
  },

  /** Call it before opening a screen. It waits at most a second for an operator's wallet. */
  async load() {
    await readTotals();
    const isFirst = this.all.some((wallet) => wallet.balance === null) && !this.away;
    await Promise.race([readBalances(), sleep(isFirst ? FIRST_BALANCE_SECONDS : 0)]);
  },

  /** Reads the totals, and asks the operator's wallet too, whose deposits the ledger cannot see. */
  refresh: () => catchUp({ askOperator: true }),

  /** Tops up play money. Resolves to the words that say so. */
  async refill() {
    const { amount, currency } = await api.send("POST", `wallets/${this.currency}/refills`);
    await this.refresh();
    return t("wallet.refilled", { amount: formatWithCode(amount, currency) });
  },

  /** Keeps every figure as it is, since a new one could give away cards that are not yet shown. */
  freeze() {
    [isFrozen, newest.move] = [true, ++count];
  },

  /** `round` has a balance if it is the answer to a move. Resolves once the figures are fresh. */
  async thaw(round, { hasMoved = true } = {}) {
    [isFrozen, newest.move] = [false, ++count];
    if (!round?.balance || !this.of(round.currency)) {
      pollsWaited = 0;
      return this.refresh();
    }
    // For a move with no money in it, an operator's wallet is not asked, so that figure may be old.
    // A free round goes on even if that wallet does not answer.
    if ((hasMoved && !round.free_bet) || !this.of(round.currency).atOperator) {
      this.of(round.currency).balance = round.balance;
      // A win that was still on its way to the operator is not in that balance.
      [isStale, this.away] = [true, false];
    }
    publish();
    await readTotals(api.ONCE).catch(api.asRefusal);
  },

  /** Polls the server for as long as the page is open. */
  async follow() {
    for (;;) {
      await sleep(POLL_SECONDS);
      if (!this.all.length || document.hidden) continue;
      const waited = pollsWaited !== null && ++pollsWaited;
      const isDue = waited && (waited < POLLS_A_MINUTE || waited % POLLS_A_MINUTE === 0);
      await catchUp({ askOperator: isStale || isDue });
    }
  },
};

/** A failed read is ignored, since the next poll repeats it. */
async function catchUp({ askOperator }) {
  if (!thisTab.get("token") || isFrozen) return;
  const hasMoved = (await readTotals(api.ONCE).catch(api.asRefusal)) === true;
  if (askOperator || hasMoved) await readBalances();
  if (hasMoved) pollsWaited = 0;
}

/** Resolves to null if a move, or a later read, has outdated the answer. */
async function read(kind, request) {
  const number = ++count;
  const isOutdated = () => isFrozen || number < Math.max(newest.move, newest[kind]);
  const answer = await request;
  if (kind === "totals" && !isOutdated()) await wallets.beforeShowing(answer[0]);
  if (isOutdated()) return null;
  newest[kind] = number;
  return answer;
}

/** Resolves to whether anything has moved. The play session's totals must keep in step with these. */
async function readTotals(options) {
  const both = Promise.all([api.all("me/totals", options), playSession.read(options)]);
  const [rows, showSession] = (await read("totals", both)) ?? [];
  if (!rows) return false;
  showSession();
  const before = JSON.stringify(wallets.all);
  wallets.all = rows.map((row) => ({
    ...row,
    atOperator: row.balance === null,
    balance: row.balance ?? wallets.of(row.currency)?.balance ?? null,
  }));
  publish();
  const hasMoved = JSON.stringify(wallets.all) !== before;
  if (hasMoved) wallets.moved.call();
  return hasMoved;
}

/** Each such read is a call to the operator's wallet, so it is made only with a reason. */
async function readBalances() {
  if (!wallets.all.some((wallet) => wallet.atOperator)) return;
  isStale = false;
  const rows = await read("balances", api.all("wallets", api.ONCE)).catch(api.asRefusal);
  if (Array.isArray(rows)) {
    for (const { currency, balance } of rows) {
      if (wallets.of(currency)?.atOperator) wallets.of(currency).balance = balance;
    }
    wallets.away = false;
    wallets.answers += 1;
  } else {
    isStale = true;
    wallets.away ||= rows?.code === api.WALLET_UNAVAILABLE;
  }
  publish();
}

function publish() {
  wallets.changed.call();
  const { currency, balance } = wallets.current ?? {};
  if (!balance || told.get(currency) === balance) return;
  told.set(currency, balance);
  site.tell("balance.changed", { currency, balance });
}
