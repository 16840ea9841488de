// SVG is built from nodes, since the page's policy forbids markup parsed from strings.

/** `shape("path", {d: "M0 0H9"}, child)`. Lists of children are flattened. */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity));
  return element;
}

/** A line drawing, 24 by 24, for a button. */
export const icon = (d) =>
  shape(
    "svg",
    { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d }),
  );
