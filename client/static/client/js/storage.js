// What outlasts a reload. Where a browser forbids storage, values last until the page is closed.

import { operator } from "./operator.js";

/** Returns undefined if the browser forbids it. */
function tried(action) {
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
export function stamp(hash = location.hash) {
  history.replaceState(thisPage, "", location.pathname + location.search + hash);
}

// All the frames in a tab share its storage, so a frame's visit goes by the link that it opened.
if (window !== top) thisPage.link = launchCode() ?? thisPage.link ?? "none";
// With the operator in it, no other operator's page can take the visit up.
const VISIT = `${operator.slug}:${thisPage.link ?? ""}`;

const stored = () => tried(() => JSON.parse(sessionStorage.getItem(VISIT)) ?? {});
let visit = stored() ?? {};

function save() {
  if (visit.token) tried(() => sessionStorage.setItem(VISIT, JSON.stringify(visit)));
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
    tried(() => sessionStorage.clear());
  },
};

addEventListener("pagehide", save);
// Back can bring a page to life as it was, after someone else's visit has ended this one. With
// storage blocked there is no telling, so the visit ends as it would at a reload.
addEventListener("pageshow", ({ persisted }) => {
  const now = persisted && (stored() ?? {});
  if (!now || now.token === visit.token) return;
  visit = now;
  location.reload();
});

const unsaved = new Map();

export const thisBrowser = {
  get: (key) => unsaved.get(key) ?? tried(() => JSON.parse(localStorage.getItem(key))) ?? null,
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  },
};
