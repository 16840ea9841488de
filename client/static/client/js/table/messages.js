// What the table says: the banner, the notice beside it, and the same for a screen reader.

import { asRefusal, Refusal, WALLET_UNAVAILABLE } from "../api.js";
import { betResult, roundResult, sizeOfWin, walletNotice } from "../descriptions.js";
import { announce, el, fill, write } from "../dom.js";
import { t } from "../language.js";
import { units } from "../money.js";
import { depositLink } from "../operator-links.js";
import { inWords } from "../refusals.js";
import { refill } from "../screens/lobby.js";
import { site } from "../site.js";
import { sound } from "../sound.js";
import { wallets } from "../wallets.js";
import { disc } from "./chips.js";
import { move } from "./motion.js";

const CHEERS = {
  small: { swell: 1.06, chips: 0 },
  big: { swell: 1.18, chips: 16 },
  huge: { swell: 1.28, chips: 40 },
};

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
      return [
        seat.total()
          ? t("table.total", { amount: seat.formatWithCode(seat.total()) })
          : t("table.bet"),
      ];
    }
    if (!seat.playing) return roundResult(round);
    return [seat.decidingBox ? seat.game.prompt(round, seat.decidingBox) : t("table.dealing")];
  }

  function noticeText() {
    const ofWallet = walletNotice(seat.wallet, wallets.away);
    // A deal is refused while a win is owed, and the win is the better explanation.
    if (units(seat.wallet.owed) > 0 && !seat.playing) {
      if (seat.notice?.code !== WALLET_UNAVAILABLE) return ofWallet;
      const meta = { owed: seat.wallet.owed };
      return inWords(new Refusal({ code: WALLET_UNAVAILABLE, meta }), seat.currency);
    }
    if (seat.round?.timed_out) return t("round.timed_out");
    if (seat.notice) return seat.notice.text;
    return site.paused && !seat.playing ? t("table.paused") : ofWallet;
  }

  /** After `insufficient_funds`, offers Refill or Deposit, if one of them can help. */
  function drawRemedy() {
    const { play_money, refill: room } = seat.wallet;
    const isShort = seat.notice?.code === "insufficient_funds";
    const kind = isShort && (play_money ? units(room) > 0 && "refill" : "deposit");
    if (offered === (offered = kind)) return;
    const onclick = () => refill().then(announce, (error) => seat.say(inWords(asRefusal(error))));
    const offers = {
      refill: el("button", { onclick }, t("wallet.refill")),
      deposit: depositLink(),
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

  function cheer(round) {
    const size = sizeOfWin(round);
    if (!size) return;
    const { swell, chips } = CHEERS[size];
    sound.play(size);
    move(banner, { scale: [0.8, swell, 1] }, 0.4 + chips / 40);
    for (let count = 0; count < chips; count++)
      toss(banner, seat.denominations.at(-1 - (count % 3)));
  }

  return { element: el("div.messages", banner, notice), draw, cheer };
}

/** Throws one chip up from the banner, and lets it fall. */
async function toss(banner, value = 1) {
  const chip = disc(value);
  const spread = (most) => most * (2 * Math.random() - 1);
  const [x, rise] = [spread(42), 22 + spread(12)];
  banner.append(chip);
  const frames = {
    translate: ["0 0", `${x / 2}vw ${-rise}vh`, `${x}vw 45vh`],
    rotate: ["0deg", `${spread(720)}deg`],
    opacity: [0, 1, 1, 1, 1, 0],
    easing: ["ease-out", "ease-in"],
  };
  await move(chip, frames, 1.5, { easing: "linear", delay: 300 + spread(300) });
  chip.remove();
}

/** The cards, and each bet that has been settled since `before`. */
function news(round, before, game) {
  const known = (bet) =>
    before?.id === round.id &&
    before.bets.some((old) => old.box === bet.box && old.spot === bet.spot && old.result);
  const settled = round.bets.filter((bet) => bet.result && !known(bet));
  const results = settled.map((bet) => `${game.betName(bet)}: ${betResult(bet)}.`);
  return [game.describe(round), ...results].join(" ");
}
