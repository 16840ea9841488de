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

export const load = (path) => import(`./${path}`).catch(fail);

const styles = new Map();

export function loadStyles(path) {
  const add = (resolve, reject) => {
    const href = new URL(`../css/${path}`, import.meta.url);
    const link = { rel: "stylesheet", href, onload: resolve, onerror: reject };
    document.head.append(Object.assign(document.createElement("link"), link));
  };
  if (!styles.has(path)) styles.set(path, new Promise(add).catch(fail));
  return styles.get(path);
}
