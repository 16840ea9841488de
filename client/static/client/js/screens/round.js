// One round, with its receipt, its proof and a link to it.

import * as api from "../api.js";
import { roundResult } from "../descriptions.js";
import { code, el, fill, form, labelled } from "../dom.js";
import { check } from "../fairness.js";
import { loadGame } from "../games/index.js";
import { t, when } from "../language.js";
import { checkCosignatures, verifyProof, waitForProof } from "../log-proof.js";
import { inWords } from "../refusals.js";
import { betsOf, factsOf } from "../round-record.js";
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
    betsOf(round, game, wallets.of(round.currency)?.play_money),
    el(
      "section.panel",
      el("h2", t("detail.receipt")),
      found && el("p.verdict", { "data-verdict": found.verdict }, found.text),
      factsOf(round, t("fair.client_seed")),
      receipt && download(t("detail.save_receipt"), `receipt-${round.id}.json`, receipt),
    ),
    receipt && inTheLog(round.id, signal),
    game && linkTo(round.id),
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
    if (verdict === "match") status.after(await witnesses(proof, signal));
  };
  waitForProof(id, signal)
    .then(show)
    .catch((error) => panel.append(el("p.problem", inWords(api.asRefusal(error)))));
  return panel;
}

async function witnesses(proof, signal) {
  const listed = await api.all("log/witnesses", { signal });
  if (!listed.length) return el("p.witnesses", t("witness.none"));
  const line = ({ name, vkey, verdict, time }) =>
    el(
      "li",
      el("p", { "data-verdict": verdict }, t(`witness.${verdict}`, { name, time: when(time) })),
      code(vkey),
    );
  const checked = await checkCosignatures(proof, listed);
  return el("div.witnesses", el("ul", checked.map(line)), el("p", t("witness.whose_word")));
}

function linkTo(id) {
  async function make() {
    const { url, expires_at } = await api.send("POST", `rounds/${id}/links`, {});
    const field = el("input", { readonly: true, value: url, onfocus: () => field.select() });
    return [
      labelled(t("link.until", { time: when(expires_at) }), field),
      el("a", { href: url, target: "_blank" }, t("link.open")),
    ];
  }
  const ask = form(make, el("button", t("link.make")));
  return el("section.panel.link", el("h2", t("link.title")), el("p", t("link.about")), ask);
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
