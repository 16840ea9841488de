// The bar above every screen: where to go, the balance, time played and the net result.

import { ask, el, fill, select } from "./dom.js";
import { session } from "./session.js";
import { thisTab } from "./storage.js";
import { count } from "./words.js";

const PLACES = {
  "": "Tables",
  history: "History",
  statement: "Statement",
  limits: "Limits",
  account: "Account",
};

const clock = el("dd", { id: "time-played" });
const balance = el("dd", { id: "balance" });
const result = el("dd", { id: "net-result" });
let wallets = null;
let reminding = false;

export function drawBar(onWalletChange) {
  const brand = el("a.brand", { href: "#/" }, "Casino");
  if (!session.player) return fill(document.getElementById("bar"), brand);

  const link = ([path, label]) =>
    el(
      "a",
      { href: `#/${path}`, "aria-current": (location.hash || "#/") === `#/${path}` && "page" },
      label,
    );
  const named = ({ currency, play_money }) => [
    currency,
    `${currency} · ${play_money ? "play" : "real"} money`,
  ];
  const onchange = () => {
    session.use(wallets.value);
    onWalletChange();
  };
  wallets = select(
    { "aria-label": "Wallet", onchange },
    Object.fromEntries(session.wallets.map(named)),
  );
  // In a frame, the operator's pages take the whole window.
  const toOperator = (href, label) => href && el("a", { href, target: "_top" }, label);
  const meter = (name, value) => el("div", el("dt", name), value);
  fill(
    document.getElementById("bar"),
    brand,
    el(
      "nav",
      toOperator(session.launch.return_url, "Lobby"),
      Object.entries(PLACES).map(link),
      toOperator(session.launch.deposit_url, "Deposit"),
      el("button.link", { onclick: () => session.signOut() }, "Sign out"),
    ),
    el(
      "div.purse",
      wallets,
      el("dl", meter("Balance", balance), meter("Net", result), meter("Time", clock)),
    ),
  );
  drawMeters();
}

function drawMeters() {
  if (!wallets) return;
  if (wallets.value !== session.wallet.currency) wallets.value = session.wallet.currency;
  fill(balance, session.wallet.balance);
  fill(result, session.netIn(session.wallet));
  drawClock();
}

function drawClock() {
  const { seconds } = session;
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  fill(clock, `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`);
}

async function remindIfDue() {
  const since = session.seconds - (thisTab.get("reminded") ?? 0);
  if (reminding || since < 60 * session.reminderMinutes) return;
  reminding = true;
  const time = count(Math.floor(session.seconds / 60), "minute");
  const results = session.wallets.map((wallet) => session.netIn(wallet)).join(" and ");
  const leave = await ask({
    title: "Time for a break?",
    text: `You have been here for ${time}. Your net result is ${results}.`,
    yes: "Stop and sign out",
    no: "Keep playing",
  });
  thisTab.set("reminded", session.seconds);
  reminding = false;
  if (leave) await session.signOut();
}

session.onchange = drawMeters;
setInterval(() => {
  if (!session.player) return;
  drawClock();
  remindIfDue();
}, 1000);
