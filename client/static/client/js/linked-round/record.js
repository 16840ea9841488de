// What lies under the table of a linked round: its steps, its bets and the check of its cards.

import { el, grid } from "../dom.js";
import { check } from "../fairness.js";
import { locale, t, when } from "../language.js";
import { betsOf, factsOf } from "../round-record.js";

export function nameOfStep({ game, boxes, decisions }, step) {
  if (step < 2) return t(step ? "link.deal" : "link.bets");
  const { action, box, by } = decisions[step - 2];
  const decision = t(`action.${game}.${action}`);
  const name = boxes > 1 ? `${t("table.box", { box })}: ${decision}` : decision;
  return by === "player" ? name : t("link.timed_out", { name });
}

export async function record(linked, game) {
  const round = linked.steps.at(-1);
  const found =
    round.status === "open" ? { text: t("link.open_round") } : await check(round, linked.rules);
  const times = [round.created_at, ...linked.decisions.map((made) => made.at)];
  const exactly = (time) =>
    new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "long" });
  const rows = times.map((time, index) => [nameOfStep(linked, index + 1), exactly(time)]);
  return el(
    "div.sheet",
    el("h2", t("link.record")),
    grid(t("link.steps"), [t("link.what"), t("link.when")], rows),
    betsOf(round, game, linked.play_money),
    el(
      "section.panel",
      el("h2", t("fair.title")),
      el("p.verdict", { "data-verdict": found.verdict }, found.text),
      factsOf(round, t("link.client_seed")),
      el("p", t("link.expires", { time: when(linked.expires_at) })),
    ),
  );
}
