// Sends every request that stakes money. A request with no answer may still be in the network, so
// a move counts as not made only after the server has cancelled it.

import * as api from "../api.js";
import { randomHex } from "../shuffle.js";
import { thisTab } from "../storage.js";

/** The storage key of a move whose outcome is not known yet, so that a reload can cancel it. */
const SENT = "unanswered";

/** That at any table. The next table waits until it is `done` before it opens. */
export const latestMove = { done: null };

/**
 * Sends a deal or a decision, whose `body` has the player's next `commitment`. Resolves to the
 * `round`, or to the `refusal` and the `commitment` that has replaced that one. `onsilence` is
 * called if it is given up with no answer. The other options are those of `api.sendWithRetries`.
 */
export async function sendMove(path, body, { onsilence, ...options }) {
  const move = { key: randomHex(), commitment: body.commitment, table: body.table };
  thisTab.set(SENT, move);
  try {
    const headers = { "Idempotency-Key": move.key };
    const round = await api.sendWithRetries("POST", path, { body, headers, ...options });
    thisTab.set(SENT, null);
    return { round };
  } catch (error) {
    const refusal = api.asRefusal(error);
    if (refusal.isTransient) onsilence();
    // Cancel even after a refusal: a browser may have sent a second copy when a connection broke.
    const { round, next_commitment: commitment } = await cancel(move);
    if (!round) return { refusal, commitment };
    return { round: await sendUntilAnswered("GET", `rounds/${round}`), commitment };
  }
}

let leftover = null;

/**
 * Cancels the move that a reload cut off, if there is one. Resolves to true, once, if that was a
 * deal at `table` and was not made.
 */
export async function cancelPendingMove(table) {
  const move = await (leftover ??= cancelLeftover());
  if (!table || move?.table !== table) return false;
  leftover = Promise.resolve(null);
  return true;
}

async function cancelLeftover() {
  const move = thisTab.get(SENT);
  return move && !(await cancel(move)).round ? move : null;
}

/** The server replaces the commitment, so it will refuse any copy of the move that is still out. */
async function cancel({ key, commitment }) {
  const body = { idempotency_key: key, commitment };
  const answer = await sendUntilAnswered("POST", "rounds/cancellations", body);
  thisTab.set(SENT, null);
  return answer;
}

/** Only signing out stops these retries, since nothing may be staked until there is an answer. */
const sendUntilAnswered = (method, path, body) =>
  api.sendWithRetries(method, path, { body, isFinal: ({ status }) => status === 401 });
