// Waits for a round's proof, and follows it from each ledger entry to the root of the public log.
// docs/fairness.md has the format. The signature on the root is left to `verify_round`.

import * as api from "./api.js";
import { sleep } from "./sleep.js";

const PLACE_OF_ROUND = 11; // In the array that an entry's hash is taken of.

const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

const sha256 = async (...bytes) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", Uint8Array.from(bytes)));

/** Resolves once the round is in the log, or with nothing if `signal` aborts first. */
export async function waitForProof(id, signal) {
  while (!signal.aborted) {
    try {
      return await api.sendWithRetries("GET", `rounds/${id}/proof`, { signal });
    } catch (refusal) {
      if (refusal.code !== "not_sealed_yet") throw refusal;
      await sleep(refusal.retryAfter || 5, signal);
    }
  }
}

/** Whether the proof holds each of the round's entries, and each of those leads to its root. */
export async function verifyProof({ receipt, entries }, id) {
  try {
    const reached = await Promise.all(entries.map((text) => reachesRoot(text, id)));
    return (
      reached.length > 0 && reached.length === receipt.entries.length && reached.every(Boolean)
    );
  } catch {
    return false; // It is not in the format at all.
  }
}

async function reachesRoot(text, id) {
  const [path, head] = text.split("\n\n").map((part) => part.split("\n"));
  const entry = fromBase64(path[1].replace("extra ", ""));
  let index = BigInt(path[2].replace("index ", ""));
  let last = BigInt(head[1]) - 1n;
  let hash = await sha256(0, ...(await sha256(...entry)));
  for (const sibling of path.slice(3).map(fromBase64)) {
    // A node on the tree's right edge has no sibling until it is a right child.
    while (index === last && index > 0n && index % 2n === 0n)
      [index, last] = [index / 2n, last / 2n];
    hash = await (index % 2n ? sha256(1, ...sibling, ...hash) : sha256(1, ...hash, ...sibling));
    [index, last] = [index / 2n, last / 2n];
  }
  const round = JSON.parse(new TextDecoder().decode(entry))[PLACE_OF_ROUND];
  return round === id && last === 0n && String(hash) === String(fromBase64(head[2]));
}
