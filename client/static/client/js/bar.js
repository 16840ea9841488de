// The bar above every screen: whose casino it is, where to go, the balance, net result and time.

import { logoAndName } from "./brand.js";
import { icon } from "./deck/svg.js";
import { kindOfMoney } from "./descriptions.js";
import { el, fill, select, write } from "./dom.js";
import { formatClock, t } from "./language.js";
import { decimal, formatAmount, formatWithCode, SIGNED } from "./money.js";
import { depositLink, lobbyLink } from "./operator-links.js";
import { operator } from "./operator.js";
import { playSession } from "./play-session.js";
import { session } from "./session.js";
import { sound } from "./sound.js";
import { pace } from "./table/motion.js";
import { wallets } from "./wallets.js";

const MENU = "M4 6h16M4 12h16M4 18h16";
const SPEAKER = "M3 9.5h3.5L11 6v12l-4.5-3.5H3z";
const WAVES = "M15 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12";
const FAST = "M3 6l8 6-8 6zM13 6l8 6-8 6z";
const CROSS = "m15.5 9.5 5 5m0-5-5 5";

const bar = document.getElementById("bar");
const clock = el("dd", { id: "time-played" });
const balance = el("dd", { id: "balance" });
const result = el("dd", { id: "net-result" });
let picker = null;

export function drawBar({ onWalletChange, onSignOut }) {
  const brand = el("a.brand", { href: "#/" }, logoAndName());
  if (!session.player || session.isOver) return fill(bar, brand);

  const close = () => menu.togglePopover(false);
  const onchange = () => {
    close();
    wallets.use(picker.value);
    onWalletChange();
  };
  const choices = session.wallets.map((it) => [it.currency, `${it.currency} · ${kindOfMoney(it)}`]);
  picker = select({ "aria-label": t("bar.wallet"), onchange }, choices);
  // On a wide screen, the style sheet lays the menu out in the bar.
  const menu = el(
    "div",
    { id: "menu", popover: "auto" },
    el(
      "nav",
      { onclick: close },
      navigation(onSignOut),
      el("span.ways", lobbyLink(), depositLink()),
    ),
    choices.length > 1 && picker,
  );
  // A screen that loads slowly must not close the menu under the player's finger.
  const wasOpen = bar.querySelector("#menu")?.matches(":popover-open");
  const meter = (name, value) => el("div", el("dt", name), value);
  fill(
    bar,
    brand,
    el("button.icon.menu", { popovertarget: "menu", "aria-label": t("bar.menu") }, icon(MENU)),
    menu,
    el("span.ways", lobbyLink(), depositLink()),
    el("dl.balance", meter(t("bar.balance"), balance)),
    el("dl.visit", meter(t("bar.net"), result), meter(t("bar.time"), clock)),
    toggle("fast", pace, "isFast", () => FAST),
    toggle("mute", sound, "muted", () => SPEAKER + (sound.muted ? CROSS : WAVES)),
  );
  if (wasOpen) menu.showPopover();
  drawMeters();
}

/** The menu's links, without those to pages that the operator's own site provides. */
function navigation(onSignOut) {
  const link = (path, label) => {
    const isHere = (location.hash.split("?")[0] || "#/") === `#/${path}`;
    return el("a", { href: `#/${path}`, "aria-current": isHere && "page" }, label);
  };
  return [
    link("", t("bar.tables")),
    link("history", t("history.title")),
    link("statement", t("statement.title")),
    !operator.owns_limits && link("limits", t("limits.title")),
    operator.signs_in && session.player.has_password && link("account", t("account.title")),
    operator.signs_in && el("button", { onclick: onSignOut }, t("bar.sign_out")),
  ];
}

/** A button that turns `owner[setting]` on and off. `path` gives its icon. */
function toggle(name, owner, setting, path) {
  const label = t(`bar.${name}`);
  const button = el(`button.icon.${name}`, { "aria-label": label, title: label });
  const draw = () => {
    button.ariaPressed = owner[setting];
    return fill(button, icon(path()));
  };
  button.addEventListener("click", () => {
    owner[setting] = !owner[setting];
    draw();
  });
  return draw();
}

function drawMeters() {
  const wallet = wallets.current;
  if (!picker || !wallet) return;
  if (picker.value !== wallet.currency) picker.value = wallet.currency;
  write(balance, wallet.balance === null ? "–" : formatAmount(wallet.balance));
  const net = playSession.totalIn(wallet.currency)?.net ?? decimal(0, wallet.digits);
  write(result, formatWithCode(net, wallet.currency, SIGNED));
  bar.querySelector(".fast")?.toggleAttribute("hidden", !playSession.policy.fast_play);
  drawClock();
}

const drawClock = () => write(clock, formatClock(playSession.seconds));

wallets.changed.add(drawMeters);
playSession.changed.add(drawMeters);
setInterval(drawClock, 1000);
