// The one way from a press to a stake. A move that is sent ends as made, or as one that the server
// has promised never to make. Silence ends nothing, since the network may still hold a copy.

import * as api from "../api.js";
import { randomHex } from "../shuffle.js";
import { thisTab } from "../storage.js";

/** Where this tab keeps a move until its end is known, so that a reload does not lose it. */
const SENT = "unanswered";

/**
 * Sends a deal or a decision, whose `body` has the player's next `commitment`. Resolves to the
 * `round`, or to the `refusal` and the `commitment` that has replaced that one. `onsilence` is
 * called if it is given up with no answer. The other options are those of `api.insist`.
 */
export async function send(path, body, { onsilence, ...options }) {
  const move = { key: randomHex(), commitment: body.commitment, table: body.table };
  thisTab.set(SENT, move);
  try {
    const headers = { "Idempotency-Key": move.key };
    const round = await api.insist("POST", path, { body, headers, ...options });
    thisTab.set(SENT, null);
    return { round };
  } catch (error) {
    const refusal = api.refusalIn(error);
    if (refusal.isPassing) onsilence();
    // A refusal is of one copy only. A browser sends another unasked if a connection breaks.
    const { round, next_commitment: commitment } = await cancel(move);
    if (!round) return { refusal, commitment };
    return { round: await patiently("GET", `rounds/${round}`), commitment };
  }
}

let recalled = null;

/**
 * Ends the move that a reload cut off, if there is one. Resolves to true, once, if that was a deal
 * at `table` and was not made.
 */
export async function recall(table) {
  const move = await (recalled ??= cancelLeftover());
  if (!table || move?.table !== table) return false;
  recalled = Promise.resolve(null);
  return true;
}

async function cancelLeftover() {
  const move = thisTab.get(SENT);
  return move && !(await cancel(move)).round ? move : null;
}

/** The server replaces the commitment, so it will refuse any copy of the move that is still out. */
async function cancel({ key, commitment }) {
  const body = { idempotency_key: key, commitment };
  const answer = await patiently("POST", "rounds/cancellations", body);
  thisTab.set(SENT, null);
  return answer;
}

/** Only the end of the visit stops this, since nothing may be staked until it is answered. */
const patiently = (method, path, body) =>
  api.insist(method, path, { body, isFinal: ({ status }) => status === 401 });
