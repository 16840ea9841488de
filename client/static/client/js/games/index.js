// Each game has a module of its words and its order of play, and a felt with its own style sheet.
// They are fetched when a screen first needs them.

import { load, loadStyles } from "../loading.js";

/** The API's name for each, in the lobby's order. */
export const GAMES = ["blackjack", "baccarat", "three-card-poker", "red-dog"];

/** Resolves to null for a game that is played only over the API. */
export const loadGame = async (slug) =>
  GAMES.includes(slug) ? (await load(`games/${slug}.js`)).game : null;

/** Resolves to an object that has these games by their names. */
export const loadGames = async (slugs) =>
  Object.fromEntries(await Promise.all(slugs.map(async (slug) => [slug, await loadGame(slug)])));

export async function loadFelt(slug) {
  const parts = [load(`games/${slug}-felt.js`), loadStyles(`games/${slug}.css`)];
  return (await Promise.all(parts))[0].felt;
}
