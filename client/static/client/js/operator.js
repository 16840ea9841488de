// The operator's name, brand and options. The server puts them in the page, so they need no token.

export const operator = JSON.parse(document.getElementById("operator").textContent);

// A Content-Security-Policy cannot name a host with an underscore, so it has a wildcard there. That
// lets other hosts frame the page too, so check the exact origin here.
if (window !== top && operator.origins.some((origin) => origin.includes("_"))) {
  const referrer = parent === top && document.referrer && new URL(document.referrer).origin;
  const around = [...(location.ancestorOrigins ?? [referrer])];
  if (!around.every((origin) => operator.origins.includes(origin))) {
    document.body.replaceChildren();
    throw new Error(`Only the operator's frame origins may show this page, and not ${around}.`);
  }
}

export function applyBrandColour() {
  if (!operator.colour) return;
  const { style } = document.documentElement;
  style.setProperty("--brand", operator.colour);
  style.setProperty("--on-brand", textColourOn(operator.colour));
}

/** Black or white, whichever contrasts more. One of the two meets WCAG on every colour. */
function textColourOn(colour) {
  const [red, green, blue] = colour
    .match(/\w\w/g)
    .map((pair) => parseInt(pair, 16) / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
