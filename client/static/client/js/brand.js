// What every page shows of its operator: the logo and name above, and the notice below.

import { el, write } from "./dom.js";
import { operator } from "./operator.js";
import { playSession } from "./play-session.js";

export const logoAndName = () => [
  operator.logo ? el("img", { src: operator.logo, alt: "" }) : el("span.emblem"),
  el("bdi", operator.name),
];

export function drawFooter() {
  const { text, lang } = playSession.notice("footer");
  write(Object.assign(document.getElementById("footer"), { lang }), text);
}

// A table fills what the bar leaves of the window.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--bar", `${target.offsetHeight}px`);
}).observe(document.getElementById("bar"));
