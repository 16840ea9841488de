// What outlasts a reload. Where a browser forbids storage, values last until the page is closed.

import { operator } from "./operator.js";

/** Returns undefined if the browser forbids it. */
function unlessBlocked(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const launchCode = () => new URLSearchParams(location.hash.slice(1)).get("launch_code");

/** Kept in the browser's history, which each frame has to itself and which is never forbidden. */
export const thisPage = { ...history.state };

/** Saves `thisPage`, and changes the address after the "#" without opening a screen. */
export function saveHistoryState(hash = location.hash) {
  history.replaceState(thisPage, "", location.pathname + location.search + hash);
}

// All the frames in a tab share sessionStorage, so each frame's key includes its launch code.
if (window !== top) thisPage.link = launchCode() ?? thisPage.link ?? "none";
// The key includes the operator too, so that another operator's page cannot use the token.
const VISIT = `${operator.slug}:${thisPage.link ?? ""}`;

const stored = () => unlessBlocked(() => JSON.parse(sessionStorage.getItem(VISIT)) ?? {});
let visit = stored() ?? {};

function save() {
  if (visit.token) unlessBlocked(() => sessionStorage.setItem(VISIT, JSON.stringify(visit)));
}

/** The visit in this tab or frame. */
export const thisTab = {
  get: (key) => visit[key] ?? null,
  set(key, value) {
    visit[key] = value;
    save();
  },
  /** Drops every stored visit, so that Back finds none. A frame that is open saves its own again. */
  clear() {
    visit = {};
    unlessBlocked(() => sessionStorage.clear());
  },
};

addEventListener("pagehide", save);
// The back/forward cache can restore this page after someone else has signed in. Reload if the
// stored token has changed, or if storage is blocked and so cannot tell.
addEventListener("pageshow", ({ persisted }) => {
  const now = persisted && (stored() ?? {});
  if (!now || now.token === visit.token) return;
  visit = now;
  location.reload();
});

const unsaved = new Map();

export const thisBrowser = {
  get: (key) =>
    unsaved.get(key) ?? unlessBlocked(() => JSON.parse(localStorage.getItem(key))) ?? null,
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  },
};
