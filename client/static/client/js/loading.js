// Fetches the parts of the page that the first screen did not need.

import { Refusal } from "./api.js";

/**
 * A browser remembers a module that it failed to fetch, and an upgrade takes the old ones away.
 * So after a failure, the next screen opens by a reload.
 */
export let needsReload = false;

function fail(error) {
  if (error instanceof SyntaxError) throw error;
  needsReload = true;
  throw new Refusal({ code: "no_answer" });
}

/** The server lists what the larger modules import, so that all of that is asked for at once. */
const IMPORTS = JSON.parse(document.getElementById("imports").textContent);

function addLink(path, attributes) {
  const href = new URL(`../${path}`, import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { href, ...attributes }));
}

export function load(path) {
  for (const other of IMPORTS[path]?.splice(0) ?? []) addLink(other, { rel: "modulepreload" });
  return import(`./${path}`).catch(fail);
}

const styles = new Map();

export function loadStyles(path) {
  const add = (onload, onerror) => addLink(`css/${path}`, { rel: "stylesheet", onload, onerror });
  if (!styles.has(path)) styles.set(path, new Promise(add).catch(fail));
  return styles.get(path);
}
