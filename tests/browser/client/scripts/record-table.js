// Keeps in `scenes` what a player could see and hear after each change to the page.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector).map((element) => element.textContent.trim());
  const happened = { sounds: [], moves: [] };
  window.scenes = [];

  function note() {
    window.scenes.push({
      // By the clock of the animations, so it does not depend on the pace or the machine.
      seconds: document.timeline.currentTime / 1000,
      cards: all(".table .card:not(.close-up *)").map((card) => card.dataset.card),
      banner: text(".banner b")[0],
      notice: text(".notice")[0],
      announced: text("#announcer")[0],
      balance: text("#balance")[0],
      net: text("#net-result")[0],
      results: all(".field[data-result]:not([data-result=''])").map((field) => field.ariaLabel),
      lit: all(".table .lit").map((row) => row.firstChild.textContent),
      verdict: text(".seal")[0],
      gold: all(".won").length > 0,
      piles: all(".field .pile").map((pile) =>
        [...pile.querySelectorAll(".disc")].map((it) => +it.dataset.value),
      ),
      moment: text(".moment")[0] ?? "",
      tossed: all(":is(.banner, .moment) .disc").length,
      sounds: happened.sounds.splice(0),
      moves: happened.moves.splice(0),
    });
  }
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(note).observe(document.body, changes);

  function spy(owner, method, listener) {
    const original = owner.prototype[method];
    owner.prototype[method] = function (...values) {
      listener(this, ...values);
      return original.apply(this, values);
    };
  }
  spy(Element, "animate", (element, { translate, opacity }) => {
    const way = opacity?.at(-1) === 0 ? "leaves" : "arrives";
    happened.moves.push(`${element.className} ${translate ? way : "turns"}`);
  });
  spy(AudioContext, "resume", (audio) => (window.audio = audio));
  // A chip's click is far higher than any note of a chime.
  spy(OscillatorNode, "start", ({ frequency }) => {
    happened.sounds.push(frequency.value < 2000 ? "note" : "click");
  });
  spy(AudioBufferSourceNode, "start", () => happened.sounds.push("rustle"));
};
