// Every movement of the wallet in use.

import * as api from "../api.js";
import { kindOfMoney, walletNotice } from "../descriptions.js";
import { el, facts, fill, grid } from "../dom.js";
import { GAMES, loadGames } from "../games/index.js";
import { named, t, when } from "../language.js";
import { formatAmount, SIGNED, units } from "../money.js";
import { session } from "../session.js";
import { wallets } from "../wallets.js";
import { paged } from "./paged.js";

export async function statement({ signal }) {
  if (!wallets.current) throw new api.Refusal({ code: "not_found" });
  // Where the operator holds the money, transfers only mirror the stakes and payouts, and an
  // entry's balance is not the player's. So both are left out.
  const { currency, atOperator } = wallets.current;
  const games = await loadGames(GAMES);

  function what(entry, link) {
    const { round, house_account, created_at } = entry;
    const kind = named("entry", entry.kind);
    if (!round) return [kind, el("small", when(created_at))];
    const slug = house_account.replace("table:", "");
    const bet =
      entry.spot && (games[session.table(slug)?.game]?.betName(entry) ?? named("spot", entry.spot));
    const label = bet ? t("statement.entry", { kind, bet }) : kind;
    return [
      link(entry, round, label),
      house_account.startsWith("table:") && el("small", session.tableName(slug)),
      el("small", when(created_at)),
    ];
  }
  function describe(entries, link) {
    if (!entries.length) return el("p", t("statement.empty"));
    const columns = atOperator ? 2 : 3;
    const headings = [t("statement.what"), t("limits.amount"), t("bar.balance")];
    const cells = (it) => [
      what(it, link),
      formatAmount(it.amount, SIGNED),
      formatAmount(it.balance),
    ];
    return grid(
      t(atOperator ? "statement.caption_play" : "statement.caption"),
      headings.slice(0, columns),
      entries
        .filter((it) => it.kind !== "transfer" && it.house_account !== "free_bets:held")
        .map((it) => cells(it).slice(0, columns)),
    );
  }

  const standing = el("div");
  function drawStanding() {
    const wallet = wallets.of(currency);
    const notice = walletNotice(wallet, wallets.away);
    const figures = facts(
      [t("bar.wallet"), `${currency} · ${kindOfMoney(wallet)}`],
      [t("bar.balance"), wallet.balance && formatAmount(wallet.balance)],
      [t("statement.in_play"), units(wallet.in_play) > 0 && formatAmount(wallet.in_play)],
    );
    fill(standing, figures, notice && el("p.problem", notice));
  }
  const list = await paged(`wallets/${currency}/entries?`, signal, describe);
  drawStanding();
  wallets.changed.add(drawStanding, signal);
  return el("div.sheet", el("h1", t("statement.title")), standing, list);
}
