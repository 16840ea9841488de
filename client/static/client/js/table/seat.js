// A player's place at one table: the round, and the requests of play.
// It draws nothing, and knows no game's rules.

import * as api from "../api.js";
import { remember } from "../fairness.js";
import { t } from "../language.js";
import { sum, units } from "../money.js";
import { inWords } from "../refusals.js";
import { randomHex } from "../shuffle.js";
import { site } from "../site.js";
import { thisTab } from "../storage.js";
import { wallets } from "../wallets.js";
import { at, Bets } from "./bets.js";
import { latest } from "./latest.js";
import { dealOut, letBeSeen } from "./pacing.js";
import { isReported, report } from "./reports.js";

/** A deal is not sent again later than this, since the player may have walked away. */
const DEAL_MS = 20_000;
const SLOW_MS = 1500;

// The last move of any seat. Once sent, it cannot be called back.
let underWay = null;

export class Seat extends Bets {
  /** The round on the felt, open or ended, as far as the player has been shown it. */
  round = null;
  commitment = null;
  busy = false;
  /** The server is taking long over a move. */
  isSlow = false;
  onchange = () => {};
  /** Called as the player is shown the result of a round that they watched. */
  onresult = () => {};

  /** The last round in this currency, which Rebet repeats. */
  #lastRound = null;
  /** The decisions of each press that is not yet answered, oldest first. */
  #pressed = [];
  /** There are cards that the player has not had time to see. */
  #unseen = false;
  #moves = 0;
  /** The totals that the felt is known to agree with. */
  #followed = null;
  #notice = null;

  /** `signal` aborts when the player leaves. From then on the seat stakes nothing. */
  constructor(table, game, signal) {
    super(table, wallets.currency);
    Object.assign(this, { game, signal });
  }

  get wallet() {
    return wallets.of(this.currency);
  }

  /** `{text, code}`, where `code` is a refusal's. One about a `balance` goes with that balance. */
  get notice() {
    const balance = this.#notice?.balance;
    return balance && balance !== this.wallet.balance ? null : this.#notice;
  }

  get playing() {
    return this.round?.status === "open";
  }

  get betting() {
    return !this.playing && !this.busy;
  }

  get canDeal() {
    return this.betting && !site.paused;
  }

  get canRebet() {
    return this.betting && Boolean(this.#lastRound);
  }

  /** While an ended round lies on the felt, Deal repeats its bets. */
  get canDealAgain() {
    return Boolean(this.round) && !this.playing && this.round.id === this.#lastRound?.id;
  }

  get lastStake() {
    return this.decimal(sum(this.#lastBets.map((bet) => units(bet.stake))));
  }

  /** A box that has been pressed for is done with, so the next press is for the next box. */
  get choices() {
    const isOpen = ({ box }) => !this.#pressed.flat().some((choice) => choice.box === box);
    return this.round?.actions.filter(isOpen) ?? [];
  }

  get decidingBox() {
    return this.choices[0]?.box;
  }

  get canDecide() {
    return this.choices.length > 0 && !this.#unseen;
  }

  betOn(box, spot) {
    return this.round?.bets.find(at(box, spot));
  }

  chipsOn(box, spot) {
    const bet = this.betOn(box, spot);
    return bet ? this.chipsOf(bet) : (this.placed.find(at(box, spot))?.chips ?? []);
  }

  /** Makes these the chips on one spot, unless that is more than the table allows. */
  place(box, spot, change) {
    if (!this.betting) return;
    const before = this.placed.find(at(box, spot))?.chips ?? [];
    const chips = change(before);
    const isTooHigh = sum(chips) > Math.max(sum(before), units(this.limit.maximum));
    if (isTooHigh) return this.say(this.faultIn(chips));
    const others = this.placed.filter((bet) => !at(box, spot)(bet));
    this.#lay(chips.length ? [...others, { box, spot, chips }] : others);
  }

  clear() {
    if (this.betting) this.#lay([]);
  }

  rebet() {
    if (!this.canRebet) return;
    this.#lay(
      this.#lastBets.map((bet) => ({ box: bet.box, spot: bet.spot, chips: this.chipsOf(bet) })),
    );
  }

  say(text, code) {
    this.#notice = text ? { text, code } : null;
    this.onchange();
  }

  /** Takes up the round that was open or on the felt, with no dealing to watch. */
  async sitDown() {
    // The previous seat's deal could otherwise finish after the rounds have been read, and this
    // table would not show the stake.
    await Promise.allSettled([underWay]);
    const round = this.#adopt(await this.#read());
    if (!round || this.signal.aborted) return;
    this.#take(round);
    if (this.playing || isReported(round)) report(round);
    this.#unseen = this.playing;
  }

  /** Call it once the felt is about to be shown. */
  async start() {
    if (this.#unseen) await this.#move(async () => {});
  }

  /** Shows what has happened elsewhere: in another tab, by the time limit, or by a void. */
  async follow(totals) {
    const [moves, standing] = [this.#moves, JSON.stringify(totals)];
    if (this.busy || this.signal.aborted || standing === this.#followed) return;
    const found = await this.#read(api.ONCE).catch(api.refusalIn);
    if (found instanceof api.Refusal || moves !== this.#moves) return;
    const round = this.#adopt(found);
    if (round) this.#move(() => this.#show(round));
    else this.#followed = standing;
  }

  async deal(confirm) {
    if (!this.canDeal) return;
    if (this.canDealAgain) this.rebet();
    if (!this.placed.length) return this.say(t("table.bet_first"));
    const fault = this.placed.map((bet) => this.faultIn(bet.chips)).find(Boolean);
    if (fault) return this.say(fault);

    await this.#move(async () => {
      if (!(await confirm()) || this.signal.aborted || site.paused) return;
      const order = {
        table: this.table.slug,
        currency: this.currency,
        bets: this.order(),
        client_seed: thisTab.get("client seed") || randomHex(),
        commitment: this.commitment,
      };
      remember(order);
      thisTab.set(this.#onFelt, order.commitment);
      const deadline = Date.now() + DEAL_MS;
      const round = await this.#post("rounds", order, {
        headers: { "Idempotency-Key": randomHex() },
        giveUp: (seconds) =>
          !navigator.onLine || document.hidden || Date.now() + 1000 * seconds > deadline,
      });
      remember(order, round.id);
      await this.#show(round);
    });
  }

  /** Takes all of these `choices`, or none. They wait if the press before is still under way. */
  async decide(...choices) {
    if (!this.canDecide) return;
    const decisions = choices.map(({ action, box }) => ({ action, box }));
    if (this.#pressed.push(decisions) > 1) return this.onchange();
    await this.#move(async () => {
      while (this.#pressed.length && this.playing && !this.signal.aborted) {
        const [decisions] = this.#pressed;
        const body = decisions.length > 1 ? { decisions } : decisions[0];
        await this.#show(await this.#post(`rounds/${this.round.id}/actions`, body));
        this.#pressed.shift();
      }
    });
  }

  async #move(make) {
    if (this.busy || this.signal.aborted) return;
    this.busy = true;
    this.#moves += 1;
    if (!this.#unseen) this.#notice = null;
    this.onchange();
    await (underWay = make().catch((error) => this.#recover(api.refusalIn(error))));
    this.#pressed = [];
    if (this.#unseen && this.round) await letBeSeen(this.round, this.signal);
    this.busy = this.#unseen = false;
    this.onchange();
  }

  async #post(path, body, options) {
    wallets.freeze();
    const timer = setTimeout(() => this.#setSlow(true), SLOW_MS);
    try {
      return await api.insist("POST", path, { body, signal: this.signal, ...options });
    } finally {
      clearTimeout(timer);
      this.#setSlow(false);
    }
  }

  #setSlow(isSlow) {
    this.isSlow = isSlow;
    this.onchange();
  }

  /** Says why a move was refused, and catches up with what the server has. */
  async #recover(refusal) {
    [this.#pressed, this.#unseen] = [[], true];
    const isAway = refusal.code === api.WALLET_AWAY;
    if (refusal.isPassing) this.say(t("table.deal_unanswered"));
    else this.say(isAway ? t("table.not_made") : inWords(refusal, this.currency), refusal.code);
    const found = !this.signal.aborted && (await this.#read().catch(api.refusalIn));
    const round = found.commitment && this.#adopt(found);
    if (refusal.isPassing && found.commitment) this.say(!round && t("table.deal_cancelled"));
    if (round) return this.#show(round);
    const thawed = wallets.thaw();
    if (refusal.code === "insufficient_funds") {
      await thawed;
      this.#notice.balance = this.wallet.balance;
    }
    this.#unseen = false;
  }

  /** Plays a round out, and only then lets the balance and the operator's page know of it. */
  async #show(round) {
    const before = this.round?.id === round.id ? this.round : null;
    const draw = (veiled) => {
      [this.round, this.placed, this.#unseen] = [veiled, [], true];
      this.onchange();
    };
    wallets.freeze();
    if (!isReported(round)) report({ ...round, status: "open" });
    // This table cannot draw another currency's chips. The screen opens again in that wallet.
    if (round.currency === this.currency) {
      await dealOut(this.game, before, round, draw, this.signal);
    }
    this.#take(round);
    this.#unseen ||= !this.playing;
    this.onchange();
    wallets.thaw(round);
    report(round);
    if (!this.playing && !this.signal.aborted) this.onresult(round);
  }

  #take(round) {
    [this.round, this.placed] = [round, []];
    if (round.currency === this.currency) this.#lastRound = round;
    this.commitment = round.next_commitment ?? this.commitment;
    thisTab.set(this.#onFelt, round.fairness.commitment);
  }

  #read(options = { signal: this.signal }) {
    return latest(this.table, this.currency, this.playing && this.round, options);
  }

  /** Returns the round that belongs on the felt, if that is not there already. */
  #adopt({ commitment, last, own, overtaken }) {
    [this.commitment, this.#lastRound] = [commitment, own];
    const isWatched = this.round || own?.fairness.commitment === thisTab.get(this.#onFelt);
    const round = overtaken || (last?.status === "open" ? last : isWatched ? own : null);
    const progress = (it) => JSON.stringify([it?.id, it?.status, it?.bets]);
    return round && progress(round) !== progress(this.round) ? round : null;
  }

  #lay(bets) {
    // With no round to clear, the mark may be that of an unanswered deal, which can still turn up.
    if (this.round) thisTab.set(this.#onFelt, null);
    [this.placed, this.round] = [bets, null];
    this.say(null);
  }

  get #lastBets() {
    return this.#lastRound.bets.filter((bet) => this.game.openingSpots.includes(bet.spot));
  }

  /** Where this tab keeps the commitment of the round on the felt, to find it after a reload. */
  get #onFelt() {
    return `felt:${this.table.slug}`;
  }
}
