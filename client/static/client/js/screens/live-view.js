// A part of a screen that redraws itself after a time-out, a void or a move in another tab.

import { asRefusal } from "../api.js";
import { el, fill } from "../dom.js";
import { wallets } from "../wallets.js";

/**
 * Shows `draw(await read())`, and again whenever money has moved and `read` gives something new.
 * `draw` also gets a signal, which aborts when its content is replaced. Resolves to the element,
 * and a function that reads again at once.
 */
export async function liveView(signal, read, draw) {
  const element = el("div");
  let [reads, newest, shown, showing] = [0, 0, null, null];

  async function catchUp() {
    const number = ++reads;
    const found = await read();
    if (number < newest) return; // A later read has overtaken this one.
    newest = number;
    if (JSON.stringify(found) === shown) return;
    shown = JSON.stringify(found);
    showing?.abort();
    showing = new AbortController();
    fill(element, draw(found, AbortSignal.any([signal, showing.signal])));
  }

  const again = () => catchUp().catch(asRefusal);
  wallets.moved.add(again, signal);
  await catchUp();
  return [element, again];
}
