// Picks the screen for the address. A screen is an async function that returns its content.

import { Refusal, watcher } from "./api.js";
import { drawBar } from "./bar.js";
import { el, fill } from "./dom.js";
import { account } from "./screens/account.js";
import { roundDetail, rounds, statement } from "./screens/history.js";
import { limits } from "./screens/limits.js";
import { lobby } from "./screens/lobby.js";
import { session } from "./session.js";
import { thisTab } from "./storage.js";
import { table } from "./table/screen.js";

const SCREENS = [
  [/^#\/tables\/([\w-]+)$/, table],
  [/^#\/rounds\/([\w-]+)$/, roundDetail],
  [/^#\/history$/, rounds],
  [/^#\/statement$/, statement],
  [/^#\/limits$/, limits],
  [/^#\/account$/, account],
];

const main = document.getElementById("screen");
let visit = null;

const launchCode = () => new URLSearchParams(location.hash.slice(1)).get("launch_code");

async function launch(code) {
  // Remove the launch code from the address bar and the browser's history.
  history.replaceState(null, "", location.pathname);
  thisTab.clear();
  try {
    await session.begin({ launch_code: code });
    if (session.launch.table) history.replaceState(null, "", `#/tables/${session.launch.table}`);
  } catch (refusal) {
    const spent = "That link has expired or was used already. Ask for a new one.";
    thisTab.set("farewell", [400, 401].includes(refusal.status) ? spent : refusal.message);
  }
}

/** Makes the old screen ignore input, because it stays in view until the next has loaded. */
function leave() {
  visit?.abort();
  main.inert = true;
}

async function open({ focus = true } = {}) {
  leave();
  const { signal } = (visit = new AbortController());
  let content;
  try {
    await session.refresh();
    const found = session.player && SCREENS.find(([address]) => address.test(location.hash));
    const [address, screen] = found || [/^/, lobby];
    content = await screen({ id: location.hash.match(address)[1], signal, reopen: open });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    const back = el("a", { href: "#/" }, "Back to the tables");
    content = el("div.sheet", el("h1", "That did not work"), el("p", refusal.message), back);
  }
  if (signal.aborted) return;
  main.inert = false;
  const heading = fill(main, content).querySelector("h1");
  document.title = `${heading.textContent} · Casino`;
  if (!focus) return;
  drawBar(() => open({ focus: false }));
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

session.onleave = leave;
watcher.signedOut = () => session.end("You were signed out. Any open round is kept for you.");
watcher.waiting = ([reason]) =>
  fill(
    document.getElementById("connection"),
    reason && `${reason} Trying again; nothing is bet twice.`,
  );

// A player who comes back to this tab may have just made a deposit.
document.addEventListener("visibilitychange", () => document.hidden || session.refresh());
// So may one who comes back to this frame from the operator's page around it.
if (window !== top) addEventListener("focus", () => session.player && session.refresh());
addEventListener("hashchange", () => {
  if (!launchCode()) return open();
  leave();
  location.reload();
});
if (launchCode()) await launch(launchCode());
await open();
