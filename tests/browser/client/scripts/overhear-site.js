// A list that gains each thing that the page tells the operator's site about a round.
async () => {
  const { site } = await import(new URL("site.js", document.querySelector("script[src]").src));
  const told = [];
  site.tell = (type, { round } = {}) => round && told.push([type, round]);
  return told;
};
