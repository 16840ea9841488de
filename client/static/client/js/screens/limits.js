// The player's own protection: limits, the reminder and self-exclusion.

import * as api from "../api.js";
import { ask, el, fill, form, grid, labelled, select } from "../dom.js";
import { typedAmount } from "../money.js";
import { session } from "../session.js";
import { count, exclusionNotice, when } from "../words.js";

const KINDS = { loss: "Losses", wager: "Bets", deposit: "Deposits" };
const PERIODS = { day: "24 hours", week: "7 days", month: "30 days" };
const EXCLUSIONS = {
  1: "1 day",
  7: "7 days",
  30: "30 days",
  183: "6 months",
  365: "1 year",
  indefinite: "Indefinitely",
};

export async function limits() {
  const set = await api.all("me/limits");
  return el("div.sheet", el("h1", "Limits"), moneyLimits(set), reminder(), exclusion());
}

function moneyLimits(initial) {
  const list = el("div");
  const coming = ({ amount, effective_at }) =>
    `${amount ? `Becomes ${amount}` : "Ends"} on ${when(effective_at)}`;
  const cells = ({ kind, period, amount, currency, pending, set_by }) => [
    `${KINDS[kind]} in ${PERIODS[period]}`,
    set_by === "house" ? "The casino" : "You",
    [`${amount} ${currency}`, pending && el("small", coming(pending))],
  ];
  const draw = (set) =>
    fill(
      list,
      set.length
        ? grid("Limits in force", ["Limit", "Set by", "Amount"], set.map(cells))
        : el("p", "You have no limits."),
    );

  async function submit(limit, button) {
    const lifting = button?.value === "lift";
    const { results } = await api.send("PUT", "me/limits", {
      ...limit,
      amount: lifting ? null : typedAmount(limit.amount),
    });
    draw(results);
    const same = (row) =>
      row.set_by === "player" &&
      ["currency", "kind", "period"].every((key) => row[key] === limit[key]);
    const pending = results.find(same)?.pending;
    if (pending) return `Saved. The limit stays as it is until ${when(pending.effective_at)}.`;
    return lifting ? "You have no such limit." : "Saved. The limit applies now.";
  }

  draw(initial);
  const currencies = Object.fromEntries(
    session.wallets.map(({ currency }) => [currency, currency]),
  );
  return el(
    "section.panel",
    el("h2", "Money"),
    el("p", "A new or lower limit applies at once. Raising or lifting one takes 24 hours."),
    list,
    form(
      submit,
      el(
        "div.inline",
        labelled("Limit on", select({ name: "kind" }, KINDS)),
        labelled("In any", select({ name: "period" }, PERIODS)),
        labelled(
          "Amount",
          el("input", {
            name: "amount",
            inputmode: "decimal",
            autocomplete: "off",
            required: true,
          }),
        ),
        labelled("Currency", select({ name: "currency" }, currencies, session.wallet.currency)),
      ),
      el(
        "div.buttons",
        el("button.primary", "Set limit"),
        el("button", { value: "lift", formnovalidate: true }, "Lift limit"),
      ),
    ),
  );
}

function reminder() {
  const minutes = {
    name: "minutes",
    type: "number",
    min: 1,
    max: 240,
    required: true,
    value: session.reminderMinutes,
  };
  function submit(values) {
    session.reminderMinutes = Number(values.minutes);
    return `You will be reminded every ${count(session.reminderMinutes, "minute")}.`;
  }
  return el(
    "section.panel",
    el("h2", "Reminder"),
    el("p", "Play pauses to show how long you have been here, and what you have won or lost."),
    form(
      submit,
      el("div.inline", labelled("Minutes between reminders", el("input", minutes))),
      el("button", "Set reminder"),
    ),
  );
}

function exclusion() {
  const standing = el(
    "p.problem",
    { role: "alert" },
    session.player.exclusion && exclusionNotice(session.player.exclusion),
  );
  async function submit({ length }) {
    const indefinite = length === "indefinite";
    const sure = await ask({
      title: "Exclude yourself?",
      text: `You will be shut out of play ${indefinite ? "indefinitely" : `for ${EXCLUSIONS[length]}`}. Nobody can shorten or undo this.`,
      yes: "Yes, exclude me",
      no: "Cancel",
    });
    if (!sure) return;
    const excluded = await api.send(
      "POST",
      "me/exclusions",
      indefinite ? { indefinite } : { days: Number(length) },
    );
    fill(standing, exclusionNotice(excluded));
  }
  return el(
    "section.panel",
    el("h2", "Self-exclusion"),
    el(
      "p",
      "This stops deals and deposits at once. You can still finish an open round, and be paid out.",
    ),
    standing,
    form(
      submit,
      el("div.inline", labelled("For how long", select({ name: "length" }, EXCLUSIONS))),
      el("button", "Exclude me"),
    ),
  );
}
