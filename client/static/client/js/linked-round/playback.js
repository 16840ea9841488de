// Takes a reader through a round's steps. To a game's felt it is a seat at which nobody can bet.

import { decimal, digitsOf, units } from "../money.js";
import { at } from "../table/bets.js";
import { denominations, inChips } from "../table/chips.js";
import { wait } from "../table/motion.js";
import { dealOut } from "../table/pacing.js";

/** How long a step stays in view before the next is played. */
const STEP_SECONDS = 1.5;

export class Playback {
  /** 0 is the bets, 1 the deal, and each later step a decision. */
  step = 0;
  /** The round as far as it has been dealt. */
  round = null;
  isDealing = false;
  isRunning = false;
  onchange = () => {};
  /** Called after a jump, when the felt must be drawn afresh so that nothing moves. */
  onjump = () => {};

  choices = [];
  place() {}
  pressedOn() {}
  signal = new AbortController().signal;

  #showing = new AbortController();

  constructor(linked, game) {
    Object.assign(this, { linked, game, activeRules: linked, table: linked });
    const stakes = linked.steps.at(-1).bets.map((bet) => bet.stake);
    stakes.sort((one, other) => units(one) - units(other));
    const range = { minimum: stakes[0], maximum: stakes.at(-1) };
    this.denominations = denominations(range, { stake_steps: { any: 1 } });
    this.decimal = (amount) => decimal(amount, digitsOf(stakes[0]));
  }

  get lastStep() {
    return this.linked.steps.length;
  }

  get openingBets() {
    return this.linked.steps[0].bets.filter((bet) => this.game.openingSpots.includes(bet.spot));
  }

  get playing() {
    return this.round?.status === "open";
  }

  get decidingBox() {
    return this.round?.actions[0]?.box;
  }

  betOn(box, spot) {
    return this.round?.bets.find(at(box, spot));
  }

  chipsOn(box, spot) {
    const bet = (this.round?.bets ?? this.openingBets).find(at(box, spot));
    return bet ? inChips(units(bet.stake), this.denominations) : [];
  }

  async play() {
    const signal = this.#jumpTo(this.step < this.lastStep ? this.step : 0);
    this.isRunning = true;
    this.onchange();
    while (this.step < this.lastStep) {
      await wait(STEP_SECONDS, signal);
      await this.#dealNext(signal);
      if (signal.aborted) return;
    }
    this.isRunning = false;
    this.onchange();
  }

  pause() {
    this.#jumpTo(this.step);
  }

  back() {
    this.#jumpTo(this.step - 1);
  }

  next() {
    this.#dealNext(this.#jumpTo(this.step));
  }

  /** Stops whatever is being shown, and returns the signal for what follows. */
  #jumpTo(step) {
    const isThere = step === this.step && !this.isDealing;
    this.#showing.abort();
    this.#showing = new AbortController();
    [this.step, this.round] = [step, this.linked.steps[step - 1] ?? null];
    this.isDealing = this.isRunning = false;
    if (!isThere) this.onjump();
    this.onchange();
    return this.#showing.signal;
  }

  async #dealNext(signal) {
    const show = (round, isDealing = true) => {
      if (signal.aborted) return;
      [this.round, this.isDealing] = [round, isDealing];
      this.onchange();
    };
    if (signal.aborted) return;
    const [before, next] = [this.round, this.linked.steps[this.step++]];
    await dealOut(this.game, before, next, show, signal);
    show(next, false);
  }
}
