// Waits for a round's proof, and follows it from each ledger entry to the root of the public log.
// docs/fairness.md has the format. The house's signature on the root is left to `verify_round`.

import * as api from "./api.js";
import { sleep } from "./sleep.js";

const PLACE_OF_ROUND = 11; // In the array that an entry's hash is taken of.
const ED25519 = { name: "Ed25519" };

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

/** Whether the proof holds each of the round's entries, and all of those lead to one root. */
export async function verifyProof({ receipt, entries }, id) {
  try {
    const reached = await Promise.all(entries.map((text) => reachesRoot(text, id)));
    const heads = new Set(entries.map((text) => text.split("\n\n")[1]));
    return heads.size === 1 && reached.length === receipt.entries.length && reached.every(Boolean);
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

/**
 * Gives each witness a `verdict` on the head of a proof that has been verified: "match", with the
 * `time` of its cosignature, "mismatch", "absent", or "unchecked" in a browser without Ed25519.
 */
export function checkCosignatures({ entries }, witnesses) {
  const [, head, signatures] = entries[0].split("\n\n");
  const lines = signatures.split("\n").map((line) => line.split(" "));

  async function check({ name, vkey }) {
    const line = lines.find(([, signer]) => signer === name);
    if (!line) return { verdict: "absent" };
    try {
      // A key is its kind and then 32 bytes. A cosignature is the key's id, a time and a signature.
      const [raw, signed] = [fromBase64(vkey.slice(-44)).slice(1), fromBase64(line[2])];
      const key = await crypto.subtle.importKey("raw", raw, ED25519, false, ["verify"]);
      const seconds = new DataView(signed.buffer).getBigUint64(4);
      const message = new TextEncoder().encode(`cosignature/v1\ntime ${seconds}\n${head}\n`);
      const holds = await crypto.subtle.verify(ED25519, key, signed.slice(12), message);
      return { verdict: holds ? "match" : "mismatch", time: 1000 * Number(seconds) };
    } catch (error) {
      return { verdict: error.name === "NotSupportedError" ? "unchecked" : "mismatch" };
    }
  }
  return Promise.all(witnesses.map(async (it) => ({ ...it, ...(await check(it)) })));
}
