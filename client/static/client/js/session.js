// One player's visit, from signing in to signing out. It lives in this tab and survives a reload.

import * as api from "./api.js";
import { digitsOf, net, show, signed, units } from "./money.js";
import { thisBrowser, thisTab } from "./storage.js";

const DEFAULT_REMINDER_MINUTES = 30;

/** Whose page this is. Only the house's players have passwords. */
const OPERATOR = document.body.dataset.operator;

// Another operator's site may frame this page, so a visit that began elsewhere must not go on here.
if (thisTab.get("token") && (thisTab.get("operator") ?? "house") !== OPERATOR) thisTab.clear();

let balancesFromRounds = 0;

export const session = {
  hasPassword: OPERATOR === "house",
  player: null,
  wallets: [],
  currency: null,
  onchange() {},
  onleave() {},

  /** `credentials` are a username and a password, or a launch code. */
  async begin(credentials) {
    const { token, launch } = await api.send("POST", "tokens", credentials);
    thisTab.clear();
    thisTab.set("token", token);
    thisTab.set("operator", OPERATOR);
    thisTab.set("began", Date.now());
    thisTab.set("launch", launch);
    thisTab.set("currency", launch?.currency ?? null);
  },

  /** What the operator sent with the launch code. */
  get launch() {
    return thisTab.get("launch") ?? {};
  },

  /** The reload drops every request, timer and screen of the player who is leaving. */
  end(farewell = null) {
    thisTab.clear();
    thisTab.set("farewell", farewell);
    location.reload();
  },

  async signOut() {
    this.onleave();
    // Even if this request fails, the tab still forgets the token.
    await api.send("DELETE", "tokens/current").catch(() => {});
    history.replaceState(null, "", location.pathname);
    this.end("You have signed out.");
  },

  async refresh() {
    if (!thisTab.get("token")) return;
    [this.player, this.wallets] = await Promise.all([api.get("me"), this.readWallets()]);
    const funded = this.wallets.find((wallet) => !wallet.play_money && units(wallet.balance) > 0);
    const opening = funded ?? this.wallets.find((wallet) => wallet.play_money) ?? this.wallets[0];
    this.use((this.walletOf(thisTab.get("currency")) ?? opening).currency);
  },

  /** While the operator's wallet is away, the last balances stand. The first are waited for. */
  async readWallets() {
    const before = balancesFromRounds;
    try {
      const wallets = await api.all("wallets", { waitForWallet: !this.wallets.length });
      // A move that was answered in the meantime may have a later balance than this.
      return before === balancesFromRounds ? wallets : this.wallets;
    } catch (refusal) {
      if (refusal.code !== api.WALLET_AWAY) throw refusal;
      return this.wallets;
    }
  },

  walletOf(currency) {
    return this.wallets.find((wallet) => wallet.currency === currency);
  },

  get wallet() {
    return this.walletOf(this.currency);
  },

  use(currency) {
    this.currency = currency;
    thisTab.set("currency", currency);
    this.onchange();
  },

  /** Updates the net result and the balance from a round. A round seen twice is counted once. */
  record(round) {
    const counted = thisTab.get(`counted:${round.table}`);
    const gain = net(round) - (counted?.id === round.id ? counted.net : 0);
    thisTab.set(`counted:${round.table}`, { id: round.id, net: net(round) });
    thisTab.set(`net:${round.currency}`, (thisTab.get(`net:${round.currency}`) ?? 0) + gain);
    if (round.balance) {
      this.walletOf(round.currency).balance = round.balance;
      balancesFromRounds += 1;
    }
    this.onchange();
  },

  netIn({ currency, balance }) {
    return `${signed(show(thisTab.get(`net:${currency}`) ?? 0, digitsOf(balance)))} ${currency}`;
  },

  get seconds() {
    return Math.max(0, Math.floor((Date.now() - thisTab.get("began")) / 1000));
  },

  get reminderMinutes() {
    return thisBrowser.get(`reminder:${this.player.id}`) ?? DEFAULT_REMINDER_MINUTES;
  },

  set reminderMinutes(minutes) {
    thisBrowser.set(`reminder:${this.player.id}`, minutes);
  },
};
