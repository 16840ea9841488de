// Stores the commitment and client seed before each deal, and checks the ended round against them.

import { GAMES } from "./games/index.js";
import { commitmentOf, deal } from "./shuffle.js";
import { thisBrowser } from "./storage.js";
import { count } from "./words.js";

const REMEMBERED = 500;

const agreements = () => thisBrowser.get("agreements") ?? [];

/** Call it before a deal is sent, and again with the round's id once that is known. */
export function remember({ commitment, client_seed }, round = null) {
  const others = agreements().filter((old) => old.round || old.client_seed !== client_seed);
  thisBrowser.set(
    "agreements",
    [{ commitment, client_seed, round }, ...others].slice(0, REMEMBERED),
  );
}

function agreementOn({ id, fairness }) {
  const known = agreements();
  // If the page was closed before the answer came, it never learned the id.
  const sameSeeds = (old) =>
    old.commitment === fairness.commitment && old.client_seed === fairness.client_seed;
  return known.find((old) => old.round === id) ?? known.find(sameSeeds);
}

/** Deals an ended round again. `verdict` is "match", "mismatch" or "unchecked". */
export async function check(round, rules) {
  const found = (verdict, text) => ({ verdict, text });
  if (!crypto.subtle) {
    return found("unchecked", "Cards not checked: this browser can do that only over HTTPS.");
  }
  const agreed = agreementOn(round);
  const { commitment, client_seed } = agreed ?? round.fairness;
  const seed = round.fairness.server_seed;
  if (!/^[0-9a-f]{64}$/.test(seed) || (await commitmentOf(seed)) !== commitment) {
    return found("mismatch", "Warning: the casino's seed does not match its commitment.");
  }
  const game = GAMES[round.game];
  const shown = game.hands(round.state).flatMap((hand) => hand.cards);
  const decks = game.decks(rules);
  if (String(await deal(seed, client_seed, decks, shown.length)) !== String(shown)) {
    return found("mismatch", "Warning: these cards do not match the seeds.");
  }
  const match = `Dealt again from ${count(decks, "deck")}: the cards match`;
  return found(
    "match",
    agreed
      ? `${match} the commitment seen before the deal.`
      : `${match} the seeds, but this browser did not see the commitment before the deal.`,
  );
}
