// Fills the window with a game's poster from the lobby, on the cloth of a class of tables.
([slug, stakesClass]) => {
  const game = document.querySelector(`.game:has([href^="#/tables/${slug}"])`);
  const [poster, title, fan] = [".poster", "h2", ".fan"].map((it) => game.querySelector(it));
  const chips = [...game.querySelectorAll(`.${stakesClass} .token`)].slice(0, 2);
  poster.replaceChildren(fan, title, ...chips);
  document.body.replaceChildren(poster);
  poster.style.cssText = `height: 100vh; flex-direction: column; justify-content: center; gap: 28px;
    padding: 0; border-bottom-width: 18px`;
  if (stakesClass === "vip") poster.style.cssText += "--cloth: #7a1a2c; --cloth-edge: #420c17";
  fan.style.cssText = "--card: 148px";
  title.style.cssText = "font-size: 52px; text-shadow: 0 2px 6px #000a";
  chips.forEach((chip, at) => {
    chip.style.cssText = `--chip: 76px; position: fixed; top: 170px; ${at ? "right" : "left"}: 48px`;
    chip.querySelector(".chip span").replaceChildren();
  });
};
