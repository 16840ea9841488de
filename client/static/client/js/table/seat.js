// A player's place at one table: the chips on the felt, the round, and the requests of play.
// It draws nothing, and knows no game's rules.

import * as api from "../api.js";
import { remember } from "../fairness.js";
import { show, sum, units } from "../money.js";
import { randomHex } from "../shuffle.js";
import { session } from "../session.js";
import { thisTab } from "../storage.js";
import { roundResult } from "../words.js";
import { denominations, inChips } from "./chips.js";

const NOT_MADE = "That move was not made, and any stake for it is given back. Try again.";

// The last deal or decision sent from any seat. Once sent, it cannot be called back.
let underWay = null;

export class Seat {
  /** Bets not yet dealt, each as `{box, spot, chips}`. */
  placed = [];
  /** The round on the felt, open or just ended. */
  round = null;
  lastRound = null;
  commitment = null;
  notice = "";
  busy = false;
  onchange = () => {};
  /** Set by the screen. Resolves once the player has had time to see the last change. */
  seen = async () => {};

  /** `signal` aborts when the player leaves. From then on the seat stakes nothing. */
  constructor(table, game, signal) {
    Object.assign(this, { table, game, signal, currency: session.wallet.currency });
  }

  get limit() {
    return this.table.limits.find((limit) => limit.currency === this.currency);
  }

  get denominations() {
    return denominations(this.limit);
  }

  get playing() {
    return this.round?.status === "open";
  }

  get betting() {
    return !this.playing && !this.busy;
  }

  get balance() {
    return units(session.walletOf(this.currency).balance);
  }

  show(amount) {
    return show(amount, this.limit.digits);
  }

  spell(amount) {
    return `${this.show(amount)} ${this.currency}`;
  }

  chipsOn(box, spot) {
    return this.placed.find(at(box, spot))?.chips ?? [];
  }

  betOn(box, spot) {
    return this.round?.bets.find(at(box, spot));
  }

  total(spot) {
    return sum(this.placed.filter((bet) => !spot || bet.spot === spot).flatMap((bet) => bet.chips));
  }

  async sitDown() {
    // Wait for the previous seat's last request. Otherwise its deal could finish after `#resume`
    // has read the rounds, and this table would not show the stake.
    await Promise.allSettled([underWay]);
    await this.#resume();
  }

  /** Catches up with the server, on sitting down and after a refusal. */
  async #resume() {
    // Read the commitment before the last round. A deal that is still in flight then either shows
    // up as the last round, or uses up this commitment so that the server refuses a second deal.
    this.commitment = (await api.get("fairness")).commitment;
    const [last] = (await api.get(`rounds?table=${this.table.slug}&limit=1`)).results;
    if (!last || this.signal.aborted) return;
    this.lastRound = last;
    const watched = last.fairness.commitment === thisTab.get(this.#onFelt);
    if (last.status === "open" || this.playing || (watched && last.currency === this.currency)) {
      this.#take(last);
    }
  }

  /** Makes these the chips on one spot, unless that is more than the table allows. */
  place(box, spot, chips) {
    if (!this.betting) return;
    const rising = sum(chips) > sum(this.chipsOn(box, spot));
    if (rising && sum(chips) > units(this.limit.maximum)) return this.#say(this.#fault({ chips }));
    const others = this.placed.filter((bet) => !at(box, spot)(bet));
    this.#lay(chips.length ? [...others, { box, spot, chips }] : others);
  }

  clear() {
    if (this.betting) this.#lay([]);
  }

  get canRebet() {
    return this.betting && this.lastRound?.currency === this.currency;
  }

  rebet() {
    if (!this.canRebet) return;
    const opening = this.lastRound.bets.filter((bet) => this.game.openingSpots.includes(bet.spot));
    const chips = (stake) => inChips(units(stake), this.denominations);
    this.#lay(opening.map(({ box, spot, stake }) => ({ box, spot, chips: chips(stake) })));
  }

  /** `confirm` may ask the player something first, and resolves to whether to go on. */
  async deal(confirm = async () => true) {
    if (!this.betting) return;
    if (!this.placed.length) return this.#say("Place a bet first.");
    const fault = this.placed.map((bet) => this.#fault(bet)).find(Boolean);
    if (fault) return this.#say(fault);

    await this.#request(async () => {
      if (!(await confirm()) || this.signal.aborted) return null;
      const order = {
        table: this.table.slug,
        currency: this.currency,
        bets: this.placed.map(({ box, spot, chips }) => ({
          box,
          spot,
          amount: this.show(sum(chips)),
        })),
        client_seed: thisTab.get("client seed") || randomHex(),
        commitment: this.commitment,
      };
      remember(order);
      thisTab.set(this.#onFelt, order.commitment);
      const round = await this.#post("rounds", order, { "Idempotency-Key": randomHex() });
      remember(order, round.id);
      return round;
    });
  }

  /** `choice` is one of the round's `actions`. */
  async decide({ action, box }) {
    await this.#request(() => this.#post(`rounds/${this.round.id}/actions`, { action, box }));
  }

  /** Blocks moves until the player has had time to see the table's new state. */
  async pause({ newCards }) {
    this.busy = true;
    this.onchange();
    await this.seen({ newCards });
    this.busy = false;
    this.onchange();
  }

  #post(path, body, headers) {
    underWay = api.insist("POST", path, { body, headers, signal: this.signal });
    return underWay;
  }

  async #request(send) {
    if (this.busy || this.signal.aborted) return;
    this.busy = true;
    this.#say("");
    const before = this.round?.id;
    try {
      const round = await send();
      if (round) this.#take(round);
    } catch (refusal) {
      if (!(refusal instanceof api.Refusal)) throw refusal;
      if (this.signal.aborted) return;
      const wasPlaying = this.playing;
      this.notice = refusal.message;
      // A wallet that has just failed to answer would be as slow to tell the balance.
      const walletAway = refusal.code === api.WALLET_AWAY;
      if (walletAway) this.notice += ` ${NOT_MADE}`;
      await Promise.all([this.#resume(), walletAway || session.refresh()]);
      // The round was finished elsewhere, timed out or was voided.
      if (wasPlaying && !this.playing) this.notice += ` ${roundResult(this.round)}`;
    } finally {
      await this.pause({ newCards: this.round?.id !== before });
    }
  }

  #take(round) {
    this.round = this.lastRound = round;
    this.placed = [];
    this.commitment = round.next_commitment ?? this.commitment;
    thisTab.set(this.#onFelt, round.fairness.commitment);
    session.record(round);
    this.onchange();
  }

  #lay(bets) {
    this.placed = bets;
    this.round = null;
    thisTab.set(this.#onFelt, null);
    this.#say("");
  }

  #say(notice) {
    this.notice = notice;
    this.onchange();
  }

  #fault({ chips }) {
    const { minimum, maximum } = this.limit;
    const bet = `A bet of ${this.spell(sum(chips))}`;
    if (sum(chips) < units(minimum)) return `${bet} is below this table's minimum of ${minimum}.`;
    if (sum(chips) > units(maximum)) return `${bet} is above this table's maximum of ${maximum}.`;
    return null;
  }

  /** Where this tab keeps the commitment of the round on the felt, to find it after a reload. */
  get #onFelt() {
    return `felt:${this.table.slug}`;
  }
}

const at = (box, spot) => (bet) => bet.box === box && bet.spot === spot;
