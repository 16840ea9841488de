// The player's rounds, with a filter.

import { asRefusal } from "../api.js";
import { gainOf } from "../descriptions.js";
import { el, fill, grid, labelled, select } from "../dom.js";
import { t, tableName, when } from "../language.js";
import { formatAmount, formatWithCode, SIGNED } from "../money.js";
import { inWords } from "../refusals.js";
import { session } from "../session.js";
import { saveHistoryState } from "../storage.js";
import { paged } from "./paged.js";

const DAYS = { min: "2000-01-01", max: "2999-12-31" };

/** The filter's days are the player's own, and both count whole. The API takes instants. */
function query(filter) {
  const asked = new URLSearchParams(filter);
  const days = ["from", "to"].map((name) => filter.get(name));
  if (days.every(Boolean)) days.sort();
  for (const [index, name] of ["from", "to"].entries()) {
    const midnight = new Date(`${days[index]}T00:00`);
    if (midnight.setDate(midnight.getDate() + index)) asked.set(name, midnight.toISOString());
  }
  return asked;
}

export async function rounds({ signal }) {
  // The filter is in the address, so that Back and a reload keep it.
  const filter = new URLSearchParams(location.hash.split("?")[1]);
  const found = el("div");
  let showing = null;

  const outcome = (round) =>
    round.status === "settled"
      ? formatWithCode(gainOf(round), round.currency, SIGNED)
      : t(`status.${round.status}`);
  function describe(rounds, link) {
    if (!rounds.length) return el("p", t(filter.size ? "history.no_match" : "history.empty"));
    const cells = (round) => [
      [link(round, round.id, session.tableName(round.table)), el("small", when(round.created_at))],
      round.free_bet ? t("free.tag") : formatAmount(round.staked),
      formatAmount(round.free_bet ? round.won : round.paid),
      outcome(round),
    ];
    const headings = [t("history.round"), t("history.staked"), t("history.back"), t("bar.net")];
    return grid(t("history.caption"), headings, rounds.map(cells));
  }

  async function show() {
    showing?.abort();
    showing = new AbortController();
    const stale = AbortSignal.any([signal, showing.signal]);
    found.ariaBusy = "true";
    const list = await paged(`rounds?${query(filter)}&`, stale, describe).catch((error) =>
      el("p.problem", { role: "alert" }, inWords(asRefusal(error))),
    );
    if (stale.aborted) return;
    fill(found, list);
    found.ariaBusy = null;
  }

  function onchange({ target: { name, value, validity } }) {
    // A year passes through 0002 and 0020 as it is typed.
    if (value && validity.valid) filter.set(name, value);
    else filter.delete(name);
    saveHistoryState(filter.size ? `#/history?${filter}` : "#/history");
    show();
  }
  const any = ["", t("history.all")];
  const choice = (name, label, choices) =>
    labelled(label, select({ name, onchange }, [any, ...choices], filter.get(name)));
  const day = (name, label) =>
    labelled(
      label,
      el("input", { type: "date", name, value: filter.get(name), ...DAYS, onchange }),
    );
  const tables = session.tables.map((table) => [table.slug, tableName(table)]);
  const currencies = session.wallets.map(({ currency }) => [currency, currency]);
  const statuses = ["open", "settled", "void"].map((status) => [status, t(`status.${status}`)]);
  await show();
  return el(
    "div.sheet",
    el("h1", t("history.title")),
    el(
      "div.inline",
      choice("table", t("history.table"), tables),
      choice("currency", t("limits.currency"), currencies),
      choice("status", t("history.status"), statuses),
      day("from", t("history.from")),
      day("to", t("history.to")),
    ),
    found,
  );
}
