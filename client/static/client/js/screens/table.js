// Fetches all that a table needs at once: its code, its game, and its state from the server.

import * as api from "../api.js";
import { GAMES, loadFelt, loadGame } from "../games/index.js";
import { load } from "../loading.js";
import { session } from "../session.js";
import { cancelPendingMove, latestMove } from "../table/send-move.js";
import { readServerState } from "../table/server-state.js";
import { wallets } from "../wallets.js";

export async function table({ id, signal, reopen }) {
  // A table that the operator no longer offers is not listed, and the API says why.
  const table = session.table(id) ?? (await api.get(`tables/${id}`));
  if (!GAMES.includes(table.game)) throw new api.Refusal({ code: "no_felt" });

  async function read() {
    // The previous seat's deal could otherwise finish after the rounds have been read, and this
    // table would not show the stake.
    await Promise.allSettled([latestMove.done]);
    const wasCancelled = await cancelPendingMove(table.slug);
    const found = await readServerState(
      table,
      wallets.currency,
      { totals: wallets.all },
      { signal },
    );
    return { wasCancelled, ...found };
  }
  const parts = [read(), load("table/room.js"), loadGame(table.game), loadFelt(table.game)];
  const [found, { room }, game, feltOf] = await Promise.all(parts);
  // The player has left this screen, so do not switch their wallet.
  return signal.aborted ? null : room({ found, game, feltOf, signal, reopen });
}
