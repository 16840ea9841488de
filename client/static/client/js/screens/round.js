// One round, with its receipt and its proof.

import * as api from "../api.js";
import { outcomeOf, roundResult } from "../descriptions.js";
import { code, el, facts, fill, grid } from "../dom.js";
import { check } from "../fairness.js";
import { loadGame } from "../games/index.js";
import { t, when } from "../language.js";
import { verifyProof, waitForProof } from "../log-proof.js";
import { formatAmount } from "../money.js";
import { inWords } from "../refusals.js";
import { session } from "../session.js";
import { card, loadDeck } from "../table/cards.js";
import { wallets } from "../wallets.js";
import { liveView } from "./live-view.js";

export async function roundDetail({ id, signal }) {
  const [sheet] = await liveView(signal, () => read(id, signal), draw);
  return sheet;
}

async function read(id, signal) {
  const round = await api.get(`rounds/${id}`, { signal });
  const receipt = round.status !== "open" && (await api.get(`rounds/${id}/receipt`, { signal }));
  // A game that is played only over the API has no cards to show here, but it has a receipt.
  const [game] = await Promise.all([loadGame(round.game), loadDeck()]);
  const found = game && receipt && (await check(round, receipt.rules));
  return { round, game, receipt, found };
}

function draw({ round, game, receipt, found }, signal) {
  const hand = ({ name, cards, note }) =>
    el(
      "figure",
      el("div.hand", cards.map(card)),
      el("figcaption", el("b", name), note && ` ${note}`),
    );
  const bet = (bet) => [
    game?.betName(bet) ?? bet.spot.toUpperCase(),
    formatAmount(bet.stake),
    bet.result ? t(`result.${outcomeOf(bet)}`) : t("status.open"),
    bet.payout ? formatAmount(bet.payout) : "–",
  ];
  const { currency, fairness } = round;
  return el(
    "div.sheet",
    el("h1", session.tableName(round.table)),
    el(
      "p",
      receipt
        ? roundResult(round).join(" ")
        : el("a", { href: `#/tables/${round.table}` }, t("lobby.finish")),
    ),
    round.timed_out && el("p", t("round.timed_out")),
    game && el("div.showdown", game.hands(round.state).map(hand)),
    grid(
      t(wallets.of(currency)?.play_money ? "detail.bets_play" : "detail.bets", { currency }),
      [t("detail.bet"), t("entry.stake"), t("detail.result"), t("history.back")],
      round.bets.toSorted((one, other) => one.box - other.box).map(bet),
    ),
    el(
      "section.panel",
      el("h2", t("detail.receipt")),
      found && el("p.verdict", { "data-verdict": found.verdict }, found.text),
      facts(
        [t("history.round"), code(round.id)],
        [t("detail.dealt"), when(round.created_at)],
        [t("detail.ended"), round.ended_at && when(round.ended_at)],
        [t("fair.commitment"), code(fairness.commitment)],
        [t("fair.client_seed"), code(fairness.client_seed)],
        [t("fair.server_seed"), code(fairness.server_seed) ?? t("fair.secret")],
      ),
      receipt && download(t("detail.save_receipt"), `receipt-${round.id}.json`, receipt),
    ),
    receipt && inTheLog(round.id, signal),
  );
}

/** A panel that fills itself in, since a round takes some seconds to reach the log. */
function inTheLog(id, signal) {
  const status = el("p.in-log", { role: "status" }, t("log.coming"));
  const panel = el("section.panel", el("h2", t("log.title")), status);
  const show = async (proof) => {
    if (!proof) return;
    const verdict = !crypto.subtle
      ? "unchecked"
      : (await verifyProof(proof, id))
        ? "match"
        : "mismatch";
    status.dataset.verdict = verdict;
    fill(status, t(`log.${verdict}`));
    panel.append(download(t("log.save"), `proof-${id}.json`, proof));
  };
  waitForProof(id, signal).then(show, (error) => fill(status, inWords(api.asRefusal(error))));
  return panel;
}

function download(label, name, content) {
  const save = () => {
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(content, null, 2)], { type: "application/json" }),
    );
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return el("button", { onclick: save }, label);
}
