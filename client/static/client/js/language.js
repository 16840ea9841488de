// The player's language: its phrases, and how its locale writes times.

import { load } from "./loading.js";
import { thisBrowser } from "./storage.js";

export const LANGUAGES = ["en", "de", "es"];

/** Amounts and times follow the locale even where there is no catalogue for its language. */
export let locale = "en";
export let language = "en";
let phrases = {};

/**
 * `asked` is the launch's locale, and the browser's come after it. `choice` is the player's own
 * language. It is remembered, and wins for as long as launches ask for the same locale.
 */
export async function speak(asked, choice) {
  const key = `language:${asked ?? ""}`;
  if (choice) thisBrowser.set(key, choice);
  const chosen = thisBrowser.get(key);
  const wanted = [asked, ...navigator.languages, chosen]
    .flatMap(supported)
    .filter((tag) => !chosen || tag.split("-")[0] === chosen);
  const found = wanted.map((tag) => tag.split("-")[0]).find((it) => LANGUAGES.includes(it)) ?? "en";
  phrases = (await load(`languages/${found}.js`)).default;
  [locale, language] = [wanted[0] ?? "en", found];
  document.documentElement.lang = language;
}

function supported(tag) {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag ?? []);
  } catch {
    return []; // It is not a locale at all.
  }
}

export const hasPhrase = (key) => key in phrases;

/** A phrase in pieces, so that a value may be an element. `count` picks among plural forms. */
export function pieces(key, values = {}) {
  const entry = phrases[key];
  if (!entry) throw new Error(`There is no phrase ${key} in ${language}.`);
  const phrase = entry[new Intl.PluralRules(language).select(values.count)] ?? entry.other ?? entry;
  return phrase.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? values[piece] : piece));
}

export const t = (key, values) => pieces(key, values).join("");

/** Translates one of the API's names. One that the catalogues lack is shown as it is. */
export const named = (kind, name) => (hasPhrase(`${kind}.${name}`) ? t(`${kind}.${name}`) : name);

/** A name that staff gave is shown as it is. One that only spells out the slug is translated. */
export function tableName({ slug, name = slug }) {
  const [, game, tier] = slug.match(/^(.+)-(\w+-\w+)$/) ?? [];
  const isDefault = name.toLowerCase().replaceAll(" ", "-") === slug;
  const isKnown = hasPhrase(`game.${game}`) && hasPhrase(`tier.${tier}`);
  return isDefault && isKnown ? `${t(`game.${game}`)} ${t(`tier.${tier}`)}` : name;
}

export const formatList = (items) => new Intl.ListFormat(language).format(items);

export const when = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** "in 15 minutes". It rounds up, so that a player who waits this long has waited enough. */
export function formatWait(seconds) {
  const [unit, size] =
    seconds > 5400 ? ["hour", 3600] : seconds > 90 ? ["minute", 60] : ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(Math.max(1, Math.ceil(seconds / size)), unit);
}

/** "7 days". */
export const formatDuration = (count, unit) =>
  count.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });

/** "1:05:09". */
export function formatClock(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

export const percent = (share) =>
  Number(share).toLocaleString(locale, { style: "percent", minimumFractionDigits: 2 });
