// For each card: its pips, corner indices and courts, and the drawing itself.
async (cards) => {
  const { face } = await import(new URL("deck/face.js", document.querySelector("script[src]").src));
  return cards.map(face).map((svg) => ({
    counts: [".pip", ".index", ".court"].map((part) => svg.querySelectorAll(part).length),
    drawing: svg.outerHTML,
  }));
};
