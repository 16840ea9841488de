// Picks the screen for the address. A screen is an async function that returns its content.

import { asRefusal, hooks, send } from "./api.js";
import { drawBar } from "./bar.js";
import { drawFooter } from "./brand.js";
import { el, fill, write } from "./dom.js";
import { speak, t } from "./language.js";
import { followLaunch, isNewLaunch } from "./launch.js";
import { load, needsReload } from "./loading.js";
import { applyBrandColour, operator } from "./operator.js";
import { playSession } from "./play-session.js";
import { inWords } from "./refusals.js";
import { reminder } from "./reminder.js";
import { session } from "./session.js";
import { site } from "./site.js";
import { saveHistoryState } from "./storage.js";
import { wallets } from "./wallets.js";

/** A screen's module is fetched when it is first opened. */
const lazy = (path, name) => async () => (await load(path))[name];
const lobby = lazy("screens/lobby.js", "lobby");

const SCREENS = [
  [/^#\/tables\/([\w-]+)$/, lazy("screens/table.js", "table")],
  [/^#\/rounds\/([\w-]+)$/, lazy("screens/round.js", "roundDetail")],
  [/^#\/history(?:\?.*)?$/, lazy("screens/history.js", "rounds")],
  [/^#\/statement$/, lazy("screens/statement.js", "statement")],
  [/^#\/limits$/, operator.owns_limits ? lobby : lazy("screens/limits.js", "limits")],
  [/^#\/account$/, operator.signs_in ? lazy("screens/account.js", "account") : lobby],
];

const main = document.getElementById("screen");
let visit = null;

/** Makes the old screen ignore input, because it stays in view until the next has loaded. */
function leave() {
  visit?.abort();
  main.inert = true;
}

const redrawBar = () =>
  drawBar({ onWalletChange: () => open({ focus: false }), onSignOut: signOut });

async function open({ focus = true } = {}) {
  leave();
  const { signal } = (visit = new AbortController());
  let content;
  try {
    const found = session.isSignedIn && SCREENS.find(([address]) => address.test(location.hash));
    const [address, loadScreen] = found || [/^/, lobby];
    const [, id] = location.hash.match(address);
    const [screen] = await Promise.all([loadScreen(), session.refresh()]);
    content = await screen({ id, signal, reopen: open });
  } catch (error) {
    content = errorScreen(t("failed.title"), inWords(asRefusal(error)));
  }
  if (!signal.aborted) show(content, focus);
}

function errorScreen(title, text) {
  // A link to where the page is already would do nothing.
  const onclick = () => location.hash === "#/" && navigate();
  const back = el("a", { href: "#/", onclick }, t("failed.back"));
  return el("div.sheet", el("h1", title), el("p", text), back);
}

function show(content, focus = true) {
  main.inert = false;
  const heading = fill(main, content).querySelector("h1");
  document.title = `${heading.textContent} · ${operator.name}`;
  drawFooter();
  if (!focus) return;
  redrawBar();
  // A screen may name the place where the player left it.
  const place = main.querySelector("[data-last-place]");
  heading.tabIndex = -1;
  (place ?? heading).focus({ preventScroll: true });
  if (place) place.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
}

/** A new sign-in always reloads the page, so that nothing of the last player's is left. */
async function navigate() {
  leave();
  saveHistoryState();
  if (session.isOver) return session.startOver();
  if (isNewLaunch() || (needsReload && navigator.onLine)) return location.reload();
  await followLaunch();
  await open();
}

async function signOut() {
  leave();
  saveHistoryState("");
  try {
    await send("DELETE", "tokens/current");
    session.end("door.signed_out");
  } catch (error) {
    if (asRefusal(error).status === 401) return;
    // With the casino out of reach, a reload would show nothing but the browser's own error.
    leave();
    session.forget();
    show(errorScreen(t("door.signed_out_here"), t("door.not_told")));
  }
}

async function remind() {
  // It waits for a round to end, and lets the player read the history that it links to.
  const isReading = /^#\/(history|rounds)/.test(location.hash);
  if (site.isInRound || isReading || main.inert || document.hidden) return;
  if (!(await reminder.askIfDue(visit.signal))) return;
  await signOut();
  site.tell("leave");
}

hooks.signedOut = () => session.end("door.session_ended");
hooks.waiting = ([refusal]) => {
  const reason = refusal && (refusal.status === 429 ? t("connection.busy") : inWords(refusal));
  write(document.getElementById("connection"), reason && t("connection.retrying", { reason }));
};

// A player who comes back to this tab may have just made a deposit.
document.addEventListener("visibilitychange", () => document.hidden || wallets.refresh());
// So may one who comes back to this frame from the operator's page around it.
if (window !== top) addEventListener("focus", () => wallets.refresh());
site.wantsRefresh.add(() => wallets.refresh());
site.handlesChanged.add(redrawBar);
playSession.changed.add(drawFooter);
addEventListener("hashchange", navigate);

applyBrandColour();
await speak(session.locale);
redrawBar();
fill(main, el("p.loading", t("form.working")));
await followLaunch();
if (session.isSignedIn)
  load("table/send-move.js")
    .then((it) => it.cancelPendingMove())
    .catch(asRefusal);
await open();
site.ready({ signed_in: session.isSignedIn });
wallets.follow();
setInterval(remind, 1000);
