// What a player does between rounds: places chips, takes them back, or repeats the last round's.

import { formatList, t } from "../language.js";
import { sum, units } from "../money.js";
import { playSession } from "../play-session.js";
import { thisTab } from "../storage.js";
import { at, Bets } from "./bets.js";
import { FreePlay } from "./free-play.js";
import { noticeOfShortfall } from "./refusal-notice.js";

export class Betting extends Bets {
  /** The round on the felt, open or ended, as far as the player has been shown it. */
  round = null;
  /** The last round in this currency. */
  lastRound = null;
  busy = false;
  /** A function that returns `{text, code}`, or null once the notice is out of date. */
  tell = null;
  free = new FreePlay(this);
  onchange = () => {};

  /** What was placed before each change, for Undo. */
  #earlier = [];

  constructor(table, currency, game) {
    super(table, currency);
    this.game = game;
  }

  /** `{text, code}`, where `code` is a refusal's. */
  get notice() {
    const notice = this.tell?.();
    if (!notice) this.tell = null;
    return notice;
  }

  get playing() {
    return this.round?.status === "open";
  }

  get betting() {
    return !this.playing && !this.busy;
  }

  /** Whether the house stakes the open round or, between rounds, the next one. */
  get isFree() {
    return Boolean(this.playing ? this.round.free_bet : this.free.grant);
  }

  get canRebet() {
    return this.betting && this.#isRepeatable;
  }

  get canUndo() {
    return this.betting && this.#earlier.length > 0;
  }

  get canClear() {
    return this.betting && !this.isFree && this.placed.length > 0;
  }

  get canDouble() {
    return this.betting && !this.isFree && (this.placed.length > 0 || this.#showsLastRound);
  }

  /** While an ended round lies on the felt, Deal repeats its bets, if the policy allows that. */
  get canDealAgain() {
    return this.#showsLastRound && playSession.policy.fast_play;
  }

  get lastStake() {
    return sum(this.#lastBets.map((bet) => units(bet.stake)));
  }

  /** A free bet keeps its amount, whatever the table's limits are by now. */
  get fault() {
    return this.isFree && this.placed.length ? null : super.fault;
  }

  /** Where this tab keeps the commitment of the round on the felt, to find it after a reload. */
  get onFelt() {
    return `felt:${this.table.slug}`;
  }

  say(text) {
    this.tell = text ? () => ({ text }) : null;
    this.onchange();
  }

  choose(chip) {
    this.chip = chip;
    this.onchange();
  }

  /** Changes to a grant's free bets or, with null, to the player's own money. No chip stays. */
  playWith(grant) {
    [this.free.grant, this.#earlier] = [grant, []];
    if (this.playing || (grant && this.#showsLastRound)) return;
    const [spot, ...others] = grant?.left ? this.free.spotsFor(grant) : [];
    if (spot && !others.length) this.#placeFree(1, spot);
    else this.#lay([]);
  }

  /** `change` is given the chips on one spot, and returns those that are to lie there. */
  place(box, spot, change) {
    if (this.isFree) return this.betting && this.#placeFree(box, spot);
    const before = this.placed.find(at(box, spot))?.chips ?? [];
    const chips = change(before);
    const others = this.placed.filter((bet) => !at(box, spot)(bet));
    if (chips.length) this.#offer([...others, { box, spot, chips }]);
    else if (before.length) this.#offer(others);
  }

  clear() {
    this.#offer([]);
  }

  rebet() {
    if (!this.canRebet) return;
    if (this.isFree) this.layLastBets();
    else this.#offer(this.#lastChips, { asBefore: true });
  }

  /** With an ended round on the felt, it places that round's bets twice over. */
  double() {
    const bets = this.placed.length ? this.placed : this.#lastChips;
    this.#offer(bets.map((bet) => ({ ...bet, chips: [...bet.chips, ...bet.chips] })));
  }

  undo() {
    if (this.canUndo) this.#lay(this.#earlier.pop());
  }

  layLastBets() {
    this.#lay(this.#lastChips);
  }

  putOnFelt(round) {
    [this.round, this.placed, this.#earlier] = [round, [], []];
    if (round.currency === this.currency) this.lastRound = round;
    thisTab.set(this.onFelt, round.fairness.commitment);
  }

  /** Moves the one free bet to this spot, if it may go there. */
  #placeFree(box, spot) {
    const { grant } = this.free;
    const spots = this.free.spotsFor(grant);
    if (!grant.left) return this.say(t("refusal.free_bet_unavailable"));
    if (spots.includes(spot)) return this.#lay([{ box, spot, chips: [units(grant.amount)] }]);
    this.say(t("free.spots", { spots: formatList(spots.map((it) => t(`spot.${it}`))) }));
  }

  /** Places these bets, unless that adds more than the table or the balance allows. */
  #offer(bets, { asBefore } = {}) {
    if (!this.betting) return;
    if (!this.limit) return this.say(t("refusal.currency_not_offered"));
    const total = sum(bets.flatMap((bet) => bet.chips));
    if (total > this.total()) {
      // Bets that were once allowed are placed again, so that they can be cut down.
      const fault = this.tooManyBoxes(bets) || bets.map((bet) => this.tooHigh(bet)).find(Boolean);
      if (fault && !asBefore) return this.say(fault);
      this.tell = noticeOfShortfall(this, total);
      if (this.notice) return this.onchange();
    }
    this.#earlier.push(this.placed);
    this.#lay(bets);
  }

  #lay(bets) {
    thisTab.set(this.onFelt, null);
    [this.placed, this.round] = [bets, null];
    this.say(null);
  }

  /** A round is repeated only with the same money, so a free one never becomes a paid one. */
  get #isRepeatable() {
    const { grant } = this.free;
    return this.lastRound?.free_bet === (grant?.id ?? null) && grant?.left !== 0;
  }

  get #showsLastRound() {
    return this.#isRepeatable && !this.playing && this.round?.id === this.lastRound.id;
  }

  get #lastBets() {
    return this.lastRound.bets.filter((bet) => this.game.openingSpots.includes(bet.spot));
  }

  get #lastChips() {
    return this.#lastBets.map((bet) => ({
      box: bet.box,
      spot: bet.spot,
      chips: this.chipsOf(bet),
    }));
  }
}
