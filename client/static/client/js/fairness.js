// Stores the commitment and client seed before each deal, and checks the ended round against them.

import { loadGame } from "./games/index.js";
import { t } from "./language.js";
import { commitmentOf, deal } from "./shuffle.js";
import { thisBrowser } from "./storage.js";

const REMEMBERED = 500;

const storedSeeds = () => thisBrowser.get("agreements") ?? [];

/** Call it before a deal is sent, and again with the round's id once that is known. */
export function remember({ commitment, client_seed }, round = null) {
  const others = storedSeeds().filter((old) => old.round || old.client_seed !== client_seed);
  thisBrowser.set(
    "agreements",
    [{ commitment, client_seed, round }, ...others].slice(0, REMEMBERED),
  );
}

function seedsOf({ id, fairness }) {
  const known = storedSeeds();
  // If the page was closed before the answer came, it never learned the id.
  const sameSeeds = (old) =>
    old.commitment === fairness.commitment && old.client_seed === fairness.client_seed;
  return known.find((old) => old.round === id) ?? known.find(sameSeeds);
}

/** Deals an ended round again. `verdict` is "match", "mismatch" or "unchecked". */
export async function check(round, rules) {
  const found = (verdict, text) => ({ verdict, text });
  if (!crypto.subtle) return found("unchecked", t("fair.unchecked"));
  const agreed = seedsOf(round);
  const { commitment, client_seed } = agreed ?? round.fairness;
  const seed = round.fairness.server_seed;
  if (!/^[0-9a-f]{64}$/.test(seed) || (await commitmentOf(seed)) !== commitment) {
    return found("mismatch", t("fair.wrong_seed"));
  }
  const game = await loadGame(round.game);
  // A card that was never turned is null.
  const [shown, decks] = [game.dealt(round.state), game.decks(rules)];
  const shoe = await deal(seed, client_seed, decks, shown.length);
  if (shown.some((card, at) => card && card !== shoe[at])) {
    return found("mismatch", t("fair.wrong_cards"));
  }
  return found("match", t(agreed ? "fair.match" : "fair.match_unseen", { count: decks }));
}
