// What the table says: the banner, the notice beside it, and the same for a screen reader.

import { asRefusal, Refusal, WALLET_UNAVAILABLE } from "../api.js";
import { betResult, roundResult, sizeOfWin, walletNotice } from "../descriptions.js";
import { announce, el, fill, write } from "../dom.js";
import { t } from "../language.js";
import { units } from "../money.js";
import { depositLink } from "../operator-links.js";
import { inWords } from "../refusals.js";
import { site } from "../site.js";
import { wallets } from "../wallets.js";
import { settledSince } from "./pacing.js";
import { sessionNotice } from "./session-notice.js";

export function messages(seat) {
  const [headline, sums] = [el("b"), el("span")];
  const banner = el("p.banner", headline, " ", sums);
  const [problem, remedy] = [el("span", { role: "alert" }), el("span.remedy")];
  const notice = el("p.notice", problem, remedy);
  let [told, said, offered] = [null, null, null];

  function bannerLines() {
    const { round, wallet } = seat;
    if (seat.isSlow) return [t(wallet.atOperator ? "wallet.slow" : "table.slow")];
    if (!round) {
      const amount = seat.formatWithCode(seat.total());
      if (!seat.isFree) return [seat.total() ? t("table.total", { amount }) : t("table.bet")];
      if (!seat.free.grant.left && !seat.busy) return [t("free.none_left")];
      return [seat.total() ? t("free.total", { amount }) : t("free.bet")];
    }
    if (!seat.playing) return roundResult(round);
    return [seat.decidingBox ? seat.game.prompt(round, seat.decidingBox) : t("table.dealing")];
  }

  function noticeText() {
    const ofWallet = walletNotice(seat.wallet, wallets.away);
    // A deal is refused while a win is owed, and the win is the better explanation.
    if (units(seat.wallet.owed) > 0 && !seat.playing && seat.notice?.code === WALLET_UNAVAILABLE) {
      const meta = { owed: seat.wallet.owed };
      return inWords(new Refusal({ code: WALLET_UNAVAILABLE, meta }), seat.currency);
    }
    if (seat.round?.timed_out) return t("round.timed_out");
    if (seat.notice) return seat.notice.text;
    if (site.paused && !seat.playing) return t("table.paused");
    if (!seat.table.open && seat.betting) return t("refusal.table_closed");
    const offer = seat.free.isOnOffer && t("free.offer", { count: seat.free.next.left });
    return ofWallet || (seat.betting && (sessionNotice(seat) || offer));
  }

  /** Offers Refill or Deposit if that can help, the way to an open round, or else free bets. */
  function drawRemedy() {
    const { play_money, refill: room } = seat.wallet;
    const cure = {
      insufficient_funds: play_money ? units(room) > 0 && "refill" : "deposit",
      round_in_progress: !seat.playing && "tables",
    }[seat.notice?.code];
    const kind = cure || (seat.free.isOnOffer && "free");
    if (offered === (offered = kind)) return;
    const onclick = () =>
      wallets.refill().then(announce, (error) => seat.say(inWords(asRefusal(error))));
    const offers = {
      refill: el("button", { onclick }, t("wallet.refill")),
      free: el("button", { onclick: () => seat.free.ask() }, t("free.play")),
      deposit: depositLink(),
      tables: el("a.way", { href: "#/" }, t("bar.tables")),
    };
    fill(remedy, offers[kind]);
  }

  function draw() {
    const { round } = seat;
    const [first, second] = bannerLines();
    write(headline, first);
    write(sums, second);
    banner.dataset.win = sizeOfWin(round) ?? "";
    write(problem, noticeText());
    notice.classList.toggle("unseen", !problem.textContent);
    drawRemedy();

    // A round is told once its cards are all out, and not card by card.
    const isDealing = seat.playing && !round.actions.length;
    if (round && round !== told && !isDealing) {
      announce(`${news(round, told, seat.game)} ${banner.textContent.trim()}`);
      told = round;
    } else if (!round && seat.total() && !seat.busy && said !== first) announce(first);
    said = first;
  }

  return { element: el("div.messages", banner, notice), banner, draw };
}

/** The cards, and each bet that has been settled since the round was last `told`. */
function news(round, told, game) {
  const before = told?.id === round.id ? told : null;
  const results = settledSince(before, round).map(
    (bet) => `${game.betName(bet)}: ${betResult(bet)}.`,
  );
  return [game.describe(round, before), ...results].join(" ");
}
