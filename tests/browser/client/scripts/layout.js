// Says what is too small, clipped or overlapped, from the boxes of the elements and their text.
() => {
  const HOLDERS =
    "button, .tables li, .game, .panel, .pays, .dealer, .box, .side, .house, .banner, .notice, .placard, " +
    ".grid, .spreads li, .table, #bar, dialog, body";
  const PIECES = ".card:not(.fan *), .table .shoe:not(:empty), .disc, button, select, input, img";
  const SLACK = 1.5; // For rounding, and for the blank above and below a line of text.
  const TALLEST_LINE = 1.17; // In em. Some fonts, such as Noto Sans, claim more and leave it blank.

  const { scrollWidth, clientWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`The page is ${scrollWidth} px wide`] : [];
  const surface = document.querySelector("dialog") ?? document.body;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, .arc");
  const nameOf = (element) => element.className || element.localName;

  const things = [...surface.querySelectorAll(PIECES)]
    .filter(isShown)
    .map((element) => ({ element, name: nameOf(element), box: element.getBoundingClientRect() }));
  const texts = document.createTreeWalker(surface, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode;
    if (!data.trim() || !isShown(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < 12) faults.push(`"${data}" is ${size} px`);
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      const blank = Math.max(0, height - TALLEST_LINE * size);
      const box = new DOMRect(x, y + blank / 2, width, height - blank);
      things.push({ element, name: `"${data}"`, box, node: texts.currentNode });
    }
  }

  const sticksOut = (box, room) =>
    Math.max(
      room.left - box.left,
      box.right - room.right,
      room.top - box.top,
      box.bottom - room.bottom,
    ) > SLACK;
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const { element, name, box, node } of things) {
    if (!box.width) continue;
    const holder = (node ? element : element.parentElement).closest(HOLDERS);
    if (holder && sticksOut(box, holder.getBoundingClientRect())) {
      faults.push(`${name} leaves ${nameOf(holder)}`);
    }
    if (element.closest(".table, #bar, dialog") && sticksOut(box, view)) {
      faults.push(`${name} is out of view`);
    }
  }

  const shared = (one, other, from, to) =>
    Math.min(one[to], other[to]) - Math.max(one[from], other[from]);
  const holds = (outer, inner) => !outer.node && outer.element.contains(inner.element);
  // The cards of a hand lie on each other, and so do a spot's chips and their amount.
  const heap = ({ element }) => element.closest(".table .hand, .stake");
  things.forEach((one, index) => {
    for (const other of things.slice(index + 1)) {
      if ((one.node && one.node === other.node) || holds(one, other) || holds(other, one)) continue;
      if (heap(one) && heap(one) === heap(other)) continue;
      const across = shared(one.box, other.box, "left", "right");
      if (across > SLACK && shared(one.box, other.box, "top", "bottom") > SLACK) {
        faults.push(`${one.name} overlaps ${other.name}`);
      }
    }
  });
  return [...new Set(faults)];
};
