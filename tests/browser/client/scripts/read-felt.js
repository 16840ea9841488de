// The stakes that the felt shows, and where its controls are. It is null away from a table.
() => {
  const table = document.querySelector("main:not([inert]) .table");
  if (!table) return null;
  const stakes = {};
  for (const field of table.querySelectorAll(".field:not([hidden]):has(.stake > *)")) {
    stakes[`${field.dataset.box} ${field.classList[1]}`] = field.ariaLabel.match(/: ([\d.]+)/)[1];
  }
  const places = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((control) => control.checkVisibility())
      .map((control) => control.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  const asked = places("dialog .primary");
  return {
    stakes,
    is_busy: table.ariaBusy === "true",
    has_cards: Boolean(table.querySelector(".card:not(.down)")),
    primary: asked.length ? asked : places(".rail .primary"),
    buttons: asked.length ? asked : places(".rail button"),
    fields: asked.length ? asked : places(".field"),
  };
};
