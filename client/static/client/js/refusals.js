// Words a refusal for the player, from its `code` and `meta`.

import { secondsUntil } from "./api.js";
import { after, hasPhrase, named, span, t, when } from "./language.js";
import { spelled, written } from "./money.js";

export const PERIODS = { day: [24, "hour"], week: [7, "day"], month: [30, "day"] };

export const limitName = ({ kind, period }) =>
  t("limits.name", { kind: named("limit", kind), period: span(...PERIODS[period]) });

/** `currency` is that of the request, which the amounts in `meta` are in. */
export function inWords({ code, attr, meta, status, retryAfter }, currency) {
  const amount = (name) => meta[name] && spelled(meta[name], currency);
  const values = {
    shortfall: amount("shortfall"),
    minimum: amount("minimum"),
    maximum: amount("maximum"),
    name: meta.period && limitName(meta),
    limit: amount("limit"),
    left: meta.left && written(meta.left),
    needed: meta.needed && written(meta.needed),
    owed: amount("owed"),
    example: meta.example && written(meta.example),
    until: meta.until && when(meta.until),
    soon: after(meta.until ? secondsUntil(meta.until) : retryAfter),
  };
  // The first that has a phrase is used: a code may have one for a field, or for a figure.
  const cases = [...Object.keys(meta), attr].map((detail) => `${code}.${detail}`);
  const kinds = [...cases, code, status === 400 && attr, status, "error"];
  return t(kinds.map((kind) => `refusal.${kind}`).find(hasPhrase), values);
}
