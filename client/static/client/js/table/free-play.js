// Free bets at one table: the player's choice of them, their terms, and their strip on the rail.

import { ask, el, write } from "../dom.js";
import { describeGrant } from "../free-bets.js";
import { formatList, t } from "../language.js";
import { formatAmount, units } from "../money.js";
import { session } from "../session.js";
import { thisTab } from "../storage.js";

export class FreePlay {
  /** The grant that the player has chosen. It stays when it runs out, until they choose again. */
  grant = null;
  #offered = [];

  constructor(seat) {
    this.seat = seat;
  }

  /** A grant that could be played here, and is not the one in play. */
  get next() {
    return this.grant?.left ? null : this.#offered.find((it) => it.left);
  }

  /** Once it has been turned down, it is named only on an empty felt, to leave room for play. */
  get isOnOffer() {
    const { betting, round, placed } = this.seat;
    return Boolean(this.next) && betting && (!this.#isDeclined || (!round && !placed.length));
  }

  /** The spots on which a grant's amount can be paid with no rounding. */
  spotsFor({ amount }) {
    const { main_spots, stake_steps } = this.seat.table;
    return main_spots.filter((spot) => units(amount) % stake_steps[spot] === 0);
  }

  /** Takes in the server's list of grants. */
  adopt(grants) {
    const { table, currency } = this.seat;
    const isForHere = (it) => it.currency === currency && it.tables.includes(table.slug);
    this.#offered = grants.filter((it) => isForHere(it) && this.spotsFor(it).length);
    if (!this.grant) return;
    this.grant = this.#current(this.grant);
  }

  /** Counts the chosen grant down, until the server's list is read again. */
  noteDeal() {
    if (this.grant) this.grant.left -= 1;
  }

  /** Goes on with what was chosen before a reload, or with a free round that is open. */
  resume() {
    const { playing, round } = this.seat;
    const id = playing ? round.free_bet : thisTab.get(this.#chosen);
    const grant = this.#offered.find((it) => it.id === id);
    if (grant) this.seat.playWith(grant);
  }

  /** Offers free bets once to a player who has just sat down. */
  async offer() {
    const isNew = this.next && !this.#isDeclined;
    if (isNew && !this.seat.playing && !document.querySelector("dialog")) await this.ask();
  }

  /** Shows the terms, and asks whose money to play with. */
  async ask() {
    const [{ wallet, signal }, grant] = [this.seat, this.next];
    const tables = formatList(grant.tables.map((slug) => session.tableName(slug)));
    const terms = [t("free.how"), wallet.atOperator && t("free.paid_at_end")];
    const isWanted = await ask({
      title: t("free.title"),
      text: describeGrant(grant),
      more: [...terms, t("free.where", { tables })].map((text) => text && el("p", text)),
      yes: t("free.play"),
      no: t("free.own"),
      isNeutral: true,
      signal,
    });
    if (signal.aborted) return;
    if (isWanted) this.#choose(this.#current(grant));
    else this.decline(grant.id);
  }

  decline(id = this.grant.id) {
    thisTab.set(this.#declined, id);
    if (this.grant) this.#choose(null);
    else this.seat.onchange();
  }

  /** One that is no longer listed has run out, and what it won in the end is not known here. */
  #current(grant) {
    return this.#offered.find((it) => it.id === grant.id) ?? { ...grant, left: 0, won: "0" };
  }

  #choose(grant) {
    thisTab.set(this.#chosen, grant?.id ?? null);
    this.seat.playWith(grant);
  }

  get #isDeclined() {
    return thisTab.get(this.#declined) === this.next.id;
  }

  get #chosen() {
    return `free:${this.seat.table.slug}`;
  }

  get #declined() {
    return `own:${this.seat.table.slug}`;
  }
}

/** It takes the place of the chips, since the stake is fixed. */
export function freeStrip(seat) {
  const [left, won] = [el("b"), el("span")];
  const own = el("button", { onclick: () => seat.betting && seat.free.decline() }, t("free.own"));
  const element = el("div.free-strip", el("p", left, " ", won), own);

  function draw() {
    const { grant } = seat.free;
    element.hidden = !seat.isFree;
    own.hidden = !grant;
    own.ariaDisabled = !seat.betting;
    const isOver = !grant?.left && !seat.playing;
    write(left, t(isOver ? "free.none_left" : "free.left", { count: grant?.left ?? 0 }));
    write(won, grant && units(grant.won) > 0 && t("free.won", { amount: formatAmount(grant.won) }));
  }
  return { element, draw };
}
