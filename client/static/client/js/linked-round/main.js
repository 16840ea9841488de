// The page of a link to one round. It needs no sign-in, and asks for nothing but that round.

import { asRefusal, get, hooks, Refusal } from "../api.js";
import { drawFooter, logoAndName } from "../brand.js";
import { el, fill, write } from "../dom.js";
import { loadFelt, loadGame } from "../games/index.js";
import { languagePicker } from "../language-picker.js";
import { speak, t } from "../language.js";
import { loadStyles } from "../loading.js";
import { applyBrandColour, operator } from "../operator.js";
import { inWords } from "../refusals.js";
import { loadDeck } from "../table/cards.js";
import { Playback } from "./playback.js";
import { record } from "./record.js";
import { table } from "./table.js";

const main = document.getElementById("screen");
const locale = new URLSearchParams(location.search).get("locale");

/** Resolves to a function that draws the round in the language of the moment. */
async function load() {
  // A message may have put a full stop or a bracket after the link.
  const [code] = location.hash.match(/[\w.-]*[\w-]/) ?? [];
  if (!code) throw new Refusal({ code: "link_expired" });
  const linked = await get("linked-round", { headers: { Authorization: `Bearer ${code}` } });
  const game = await loadGame(linked.game);
  if (!game) throw new Refusal({ code: "no_felt" });
  const parts = [loadFelt(linked.game), loadDeck(), loadStyles("linked-round.css")];
  const [feltOf] = await Promise.all(parts);
  const playback = new Playback(linked, game);
  playback.play();
  return async () => el("div.room", table(playback, feltOf), await record(linked, game));
}

function failure(error) {
  const refusal = asRefusal(error).status === 401 ? new Refusal({ code: "link_expired" }) : error;
  return () => el("div.sheet", el("h1", t("failed.title")), el("p", inWords(refusal)));
}

async function show(draw) {
  const picker = languagePicker(locale, () => show(draw));
  fill(document.getElementById("bar"), el("span.brand", logoAndName()), picker);
  const heading = fill(main, await draw()).querySelector("h1");
  document.title = `${heading.textContent} · ${operator.name}`;
  drawFooter();
}

hooks.waiting = ([refusal]) => {
  const text = refusal && t("connection.retrying", { reason: inWords(refusal) });
  write(document.getElementById("connection"), text);
};
addEventListener("hashchange", () => location.reload());

applyBrandColour();
await speak(locale);
fill(main, el("p.loading", t("form.working")));
await show(await load().catch(failure));
