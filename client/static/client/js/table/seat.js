// A player's place at one table: the round, and the requests of play.
// It draws nothing, and knows no game's rules.

import * as api from "../api.js";
import { roundResult } from "../descriptions.js";
import { remember } from "../fairness.js";
import { t } from "../language.js";
import { load } from "../loading.js";
import { sum, units } from "../money.js";
import { playSession } from "../play-session.js";
import { reminder } from "../reminder.js";
import { randomHex } from "../shuffle.js";
import { site } from "../site.js";
import { thisTab } from "../storage.js";
import { wallets } from "../wallets.js";
import { at } from "./bets.js";
import { Betting } from "./betting.js";
import { loadDeck } from "./cards.js";
import { confirmIfShort } from "./funds-warning.js";
import { dealOut, settledSince, waitUntilSeen } from "./pacing.js";
import { noticeOf } from "./refusal-notice.js";
import { isReported, report } from "./round-events.js";
import { latestMove, sendMove } from "./send-move.js";
import { readServerState, rulesByRound, wasDealtElsewhere, watchVoids } from "./server-state.js";

/** A deal is not sent again later than this, since the player may have walked away. */
const DEAL_MS = 20_000;
const SLOW_MS = 1500;

export class Seat extends Betting {
  commitment = null;
  /** The server is taking long over a move. */
  isSlow = false;
  /** Called with a round and the bets that the player has just seen settled. The table waits. */
  onsettled = async () => {};

  /** The decisions that have been sent and not yet answered. */
  #pressed = [];
  /** There are cards that the player has not had time to see. */
  #unseen = false;
  #moves = 0;
  /** The wallet totals as of the last check for news. While they are the same, there is none. */
  #followed = null;
  #nextVoid = null;

  /** `signal` aborts when the player leaves. From then on the seat stakes nothing. */
  constructor(table, game, signal) {
    super(table, wallets.currency, game);
    this.signal = signal;
  }

  /** The `rule_set` and `rules` on the felt. A round keeps those that it was dealt under. */
  get activeRules() {
    return this.round ? rulesByRound.get(this.round.id) : this.table;
  }

  get canDeal() {
    const mustWait = site.paused || reminder.isDue || playSession.waitAt(this.table);
    return this.betting && !mustWait && this.free.grant?.left !== 0;
  }

  get choices() {
    return this.round?.actions ?? [];
  }

  get decidingBox() {
    return this.choices[0]?.box;
  }

  get canDecide() {
    return this.choices.length > 0 && !this.busy && !this.#unseen;
  }

  betOn(box, spot) {
    return this.round?.bets.find(at(box, spot));
  }

  pressedOn(box) {
    return this.#pressed.find((choice) => choice.box === box);
  }

  /** A decision shows its chips as soon as it is pressed, unless it is finally refused. */
  chipsOn(box, spot) {
    const pressed = this.pressedOn(box);
    const stake = pressed?.spot === spot && pressed.cost;
    const bet = this.betOn(box, spot) ?? (stake && { box, spot, stake });
    return bet ? this.chipsOf(bet) : (this.placed.find(at(box, spot))?.chips ?? []);
  }

  /** Restores the round that was open or on the felt, without animating its deal. */
  sitDown(found) {
    if (found.wasCancelled) this.say(t("table.deal_cancelled"));
    const round = this.#adopt(found);
    if (round) this.#take(round);
    if (round && (this.playing || isReported(round))) report(round);
    this.free.resume();
    this.#unseen = this.playing;
  }

  /** Call it once the felt is about to be shown. */
  async start() {
    this.#nextVoid = watchVoids(this.currency);
    if (this.#unseen) await this.#move(async () => {});
    else await this.#askForLimits();
    await this.free.offer();
  }

  /** Deals nothing: once the limits are set, that needs a new press. */
  async #askForLimits() {
    if (!playSession.needsLimits) return;
    const { askForLimits } = await load("session-limits.js").catch(api.asRefusal);
    if (!askForLimits) return this.say(t("refusal.no_answer"));
    if (!document.querySelector("dialog")) await askForLimits(this.wallet, this.signal);
  }

  /** Shows what has happened elsewhere: in another tab, by the time limit, or by a void. */
  async follow(totals) {
    const snapshot = JSON.stringify([totals, playSession.state.policy_version]);
    const moves = this.#moves;
    if (this.busy || this.signal.aborted || snapshot === this.#followed) return;
    const reads = [this.#read(api.ONCE, totals).catch(api.asRefusal), this.#nextVoid()];
    const [found, voided] = await Promise.all(reads);
    if (found.commitment && moves === this.#moves) {
      const round = this.#adopt(found);
      if (round) this.#move(() => this.#showNews(round));
      else this.#followed = snapshot;
    }
    if (voided && voided.id !== this.round?.id) {
      if (isReported(voided)) report(voided);
      this.say(t("table.voided", { sums: roundResult(voided)[1] }));
    }
    this.onchange();
  }

  async deal() {
    if (!this.canDeal) return;
    if (playSession.needsLimits) return this.#askForLimits();
    const { rule_set } = this.activeRules;
    if (this.canDealAgain) this.layLastBets();
    // Clearing the last round has just revealed new rules, which the player has not seen.
    if (rule_set !== this.activeRules.rule_set) return;
    if (this.fault) return this.say(this.fault);

    await this.#move(async () => {
      if (!(await confirmIfShort(this)) || this.signal.aborted || site.paused) return;
      const [bets, deadline] = [this.order(), Date.now() + DEAL_MS];
      const free_bet = this.free.grant?.id;
      const ownSeed = thisTab.get("client seed");
      const giveUp = (seconds) =>
        !navigator.onLine || document.hidden || Date.now() + 1000 * seconds > deadline;
      let order;
      const send = () => {
        const seeds = { client_seed: ownSeed || randomHex(), commitment: this.commitment };
        order = {
          table: this.table.slug,
          currency: this.currency,
          rule_set,
          bets,
          free_bet,
          ...seeds,
        };
        remember(order);
        thisTab.set(this.onFelt, order.commitment);
        return this.#send("rounds", order, giveUp);
      };
      let answer = await send();
      // Never retry with the player's own seed: the casino has seen it, so it could have chosen
      // the new commitment to suit.
      const mayRepeat = this.#isStale(answer) && !ownSeed && (await wasDealtElsewhere(order));
      if (mayRepeat && !this.signal.aborted && !giveUp(0) && !site.paused) answer = await send();
      if (!answer.round) return this.#recover(answer.refusal, this.total());
      playSession.noteDeal(answer.round);
      this.free.noteDeal();
      remember(order, answer.round.id);
      rulesByRound.set(answer.round.id, this.table);
      await this.#show(answer.round);
    });
  }

  /** Takes all of these `choices`, or none. */
  async decide(...choices) {
    if (!this.canDecide || this.signal.aborted) return;
    const { step, state } = this.round;
    const spotOf = (choice) => units(choice.cost) > 0 && this.game.spotOf(choice, state);
    this.#pressed = choices.map((choice) => ({ ...choice, spot: spotOf(choice) }));
    await this.#move(async () => {
      const decisions = choices.map(({ action, box }) => ({ action, box }));
      const body = decisions.length > 1 ? { decisions, step } : { ...decisions[0], step };
      const send = () =>
        this.#send(`rounds/${this.round.id}/actions`, { ...body, commitment: this.commitment });
      let answer = await send();
      if (this.#isStale(answer)) answer = await send();
      if (answer.round) return this.#show(answer.round);
      await this.#recover(answer.refusal, sum(choices.map((choice) => units(choice.cost))));
    });
  }

  /** The move was refused only because a deal elsewhere has changed the player's commitment. */
  #isStale({ refusal }) {
    return refusal?.code === "commitment_changed" && !this.signal.aborted;
  }

  async #move(make) {
    if (this.busy || this.signal.aborted) return;
    this.busy = true;
    this.#moves += 1;
    if (!this.#unseen) this.tell = null;
    this.onchange();
    await (latestMove.done = make().catch(api.asRefusal));
    if (this.#unseen && this.round) await waitUntilSeen(this.round, this.signal);
    this.busy = this.#unseen = false;
    this.onchange();
    if (this.free.grant && !this.playing) wallets.refresh(); // For what the grant has won.
  }

  async #send(path, body, giveUp) {
    wallets.freeze();
    const timer = setTimeout(() => this.#setSlow(true), SLOW_MS);
    const onsilence = () => this.say(t("table.deal_unanswered"));
    try {
      const answer = await sendMove(path, body, { signal: this.signal, giveUp, onsilence });
      this.commitment = answer.commitment ?? this.commitment;
      return answer;
    } finally {
      clearTimeout(timer);
      this.tell = null;
      this.#setSlow(false);
    }
  }

  #setSlow(isSlow) {
    this.isSlow = isSlow;
    this.onchange();
  }

  /** After a refusal, reads the server's state and explains. `cost` is the move's stake. */
  async #recover(refusal, cost) {
    const found = !this.signal.aborted && (await this.#read().catch(api.asRefusal));
    const round = found.commitment && this.#adopt(found);
    // One copy of a decision may have been taken just after another was refused.
    const isTaken = round && this.playing && refusal.code !== "action_not_allowed";
    const caughtUp = round ? Promise.resolve() : wallets.thaw();
    this.tell = isTaken ? null : noticeOf(refusal, this, cost, caughtUp);
    this.#pressed = [];
    if (refusal.code === "session_limits_required") caughtUp.then(() => this.#askForLimits());
    if (round) await this.#showNews(round);
  }

  /** The player did not ask for this, so needs time to see it before the next press. */
  #showNews(round) {
    this.#unseen = true;
    return this.#show(round);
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
      await loadDeck();
      await dealOut(this.game, before, round, draw, this.signal);
    }
    this.#take(round);
    this.#unseen ||= !this.playing;
    this.onchange();
    const isSameMoney = before?.staked === round.staked && before.paid === round.paid;
    wallets.thaw(round, { hasMoved: !isSameMoney || !this.playing });
    report(round);
    if (!this.signal.aborted) await this.onsettled(round, settledSince(before, round));
  }

  #take(round) {
    this.#pressed = [];
    this.putOnFelt(round);
    this.commitment = round.next_commitment ?? this.commitment;
  }

  #read(options = { signal: this.signal }, totals = wallets.all) {
    const open = this.playing && this.round;
    return readServerState(this.table, this.currency, { open, totals }, options);
  }

  /** Takes in the server's state. Returns the round to show, unless the felt shows it already. */
  #adopt({ table, commitment, last, own, overtaken, grants }) {
    [this.table, this.commitment, this.lastRound] = [table, commitment, own];
    this.free.adopt(grants);
    const isWatched = this.round || own?.fairness.commitment === thisTab.get(this.onFelt);
    const round = overtaken || (last?.status === "open" ? last : isWatched ? own : null);
    const progress = (it) => JSON.stringify([it?.id, it?.status, it?.step]);
    return round && progress(round) !== progress(this.round) ? round : null;
  }
}
