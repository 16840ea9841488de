import { asRefusal } from "./api.js";
import { select } from "./dom.js";
import { language, LANGUAGES, speak, t } from "./language.js";

/** `asked` is the launch's locale, if any. `redraw` shows the page again, with a new picker. */
export function languagePicker(asked, redraw) {
  // Each language is named in that language, for a player who cannot read the others.
  const name = (tag) => new Intl.DisplayNames(tag, { type: "language" }).of(tag);
  async function onchange({ target }) {
    await speak(asked, target.value).catch(asRefusal);
    await redraw();
    document.getElementById("language")?.focus();
  }
  const choices = LANGUAGES.map((tag) => [tag, name(tag)]);
  return select({ id: "language", "aria-label": t("lobby.language"), onchange }, choices, language);
}
