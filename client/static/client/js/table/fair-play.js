// The seeds of the round on the felt, and whether its cards follow from them.

import { code, el, facts, fill, labelled } from "../dom.js";
import { check } from "../fairness.js";
import { t } from "../language.js";
import { thisTab } from "../storage.js";

/** `panel` lies under the table, and `seal` is the same verdict in two words. */
export function fairPlay(seat) {
  const [seal, seeds] = [el("p.seal"), el("div")];
  const verdict = el("p.verdict", { "aria-live": "polite" });
  let [checked, listed] = [null, null];

  function show(found) {
    fill(verdict, found?.text);
    fill(seal, found && t(`seal.${found.verdict}`));
    verdict.dataset.verdict = seal.dataset.verdict = found?.verdict ?? "";
  }

  async function checkCards(round) {
    const found = await check(round, seat.activeRules.rules);
    if (round === checked) show(found);
  }

  function draw() {
    const { round, playing, commitment } = seat;
    const rows = [
      [t("fair.commitment"), round?.fairness.commitment],
      [t("fair.client_seed"), round?.fairness.client_seed],
      [t("fair.server_seed"), round?.fairness.server_seed],
      [t("fair.next"), !playing && commitment],
    ];
    // A player may be selecting a seed to copy it.
    if (listed !== (listed = String(rows))) {
      fill(seeds, facts(...rows.map(([name, value]) => [name, code(value)])));
    }
    if (checked === (checked = round)) return;
    show(null);
    if (round && !playing) checkCards(round);
  }

  const input = el("input", {
    value: thisTab.get("client seed"),
    maxlength: 64,
    placeholder: t("fair.fresh"),
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => thisTab.set("client seed", input.value),
  });
  const parts = [el("p", t("fair.about")), verdict, labelled(t("fair.own_seed"), input), seeds];
  return { panel: el("section.panel", el("h2", t("fair.title")), parts), seal, draw };
}
