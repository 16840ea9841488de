// Says what does not fit: the page itself, and text that leaves the screen or what holds it.
() => {
  const HOLDERS = "button, .tables li, .game, .panel, .pays, .dealer, .box, .felt, dialog, body";
  const { scrollWidth, clientWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`The page is ${scrollWidth} px wide`] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement, data } = texts.currentNode;
    // A grid scrolls sideways by itself, and a result is a label that lies over its field's edge.
    if (!parentElement.checkVisibility() || parentElement.closest(".grid, .unseen")) continue;
    const holder = parentElement.closest(parentElement.closest(".result") ? "body" : HOLDERS);
    const room = holder.getBoundingClientRect();
    const range = new Range();
    range.selectNode(texts.currentNode);
    const { left, right, width } = range.getBoundingClientRect();
    if (width && (left < room.left - 1 || right > room.right + 1)) {
      faults.push(`"${data}" leaves ${holder.className || holder.localName}`);
    }
  }
  return faults;
};
