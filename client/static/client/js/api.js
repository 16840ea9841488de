// Every request to the public API goes through here.

import { sleep } from "./sleep.js";
import { thisTab } from "./storage.js";

const ROOT = "/api/v1/";
const TIMEOUT_MS = 15_000;
const TRY_LATER = [408, 429, 502, 503, 504];

// The API's `detail` is shown as it is, except for these codes, whose text is meant for
// programmers.
const PLAIN_WORDS = {
  action_not_allowed: "That choice is no longer open.",
  commitment_changed: "You have played elsewhere in the meantime, so this deal was not made.",
  error: "Something went wrong at the casino. Please try again.",
  player_blocked: "Your account is blocked. Please contact the casino.",
  registration_closed: "This casino does not take new players here.",
  round_in_progress: "You already have a round at this table, so nothing new was dealt.",
  self_excluded: "You have excluded yourself from play. Limits shows until when.",
};

/** The operator holds the player's money, and its wallet did not answer the casino. */
export const WALLET_AWAY = "wallet_unavailable";

// These statuses get a fixed message, whatever the error's code, unless it is the one above.
const UNREACHED = "The casino cannot be reached.";
const BY_STATUS = { 408: UNREACHED, 503: "The casino is not available just now." };

function inWords({ code, detail, meta }, status) {
  if (code === WALLET_AWAY) return "Your wallet cannot be reached just now.";
  // Of a limit that the operator's wallet keeps, the casino knows no figures.
  if (code === "limit_reached" && !meta?.left) return "This bet is over a limit on your account.";
  return BY_STATUS[status] ?? PLAIN_WORDS[code] ?? detail;
}

export class Refusal extends Error {
  constructor(error, status = 0, retryAfter = 0) {
    super(inWords(error, status));
    const { code, attr = null } = error;
    Object.assign(this, { code, attr, status, retryAfter });
  }
}

/**
 * Callbacks that main.js sets: one for requests that are being retried, and one for a rejected
 * token.
 */
export const watcher = { waiting() {}, signedOut() {} };

/** Sends a request once. Use it directly for a request that is not safe to repeat. */
export async function send(method, path, body, headers = {}) {
  const token = thisTab.get("token");
  let response, answer;
  try {
    response = await fetch(ROOT + path, {
      method,
      body: JSON.stringify(body),
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        ...headers,
      },
      cache: "no-store",
      credentials: "omit",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    // A proxy's own error page is not JSON, but may still say how long to wait.
    throw new Refusal({ code: "no_answer", detail: UNREACHED }, 0, retryAfter(response));
  }
  if (response.ok) return answer;
  if (response.status === 401 && token) watcher.signedOut();
  const error = answer?.errors?.[0] ?? { code: "error" };
  throw new Refusal(error, response.status, retryAfter(response));
}

const retryAfter = (response) => Number(response?.headers.get("Retry-After"));

const waiting = new Map();

/**
 * Retries a request until it gets a final answer, or until `signal` aborts. Use it only for a
 * request that is safe to repeat: a read, a decision, or a deal with an idempotency key.
 *
 * A wallet that is away is a final answer, unless `waitForWallet`. Each try of a move would take
 * the stake and give it back again, so the player decides whether to make another.
 */
export async function insist(method, path, { body, headers, signal, waitForWallet } = {}) {
  const request = [method, path, body, headers];
  try {
    for (let pause = 0.25; ; pause = Math.min(2 * pause, 4)) {
      try {
        return await send(...request);
      } catch (refusal) {
        if (refusal.code !== "no_answer" && !TRY_LATER.includes(refusal.status)) throw refusal;
        if (refusal.code === WALLET_AWAY && !waitForWallet) throw refusal;
        watcher.waiting([...waiting.set(request, refusal.message).values()]);
        await sleep(refusal.retryAfter || pause, signal);
        if (signal?.aborted) throw refusal;
      }
    }
  } finally {
    if (waiting.delete(request)) watcher.waiting([...waiting.values()]);
  }
}

export const get = (path, options) => insist("GET", path, options);

/** One page of a list. `next` is made a path, since the public URL may not be this page's. */
export async function page(path, options) {
  const { results, next } = await get(path, options);
  return { results, next: next && next.slice(next.indexOf(ROOT) + ROOT.length) };
}

export async function all(path, options) {
  const { results, next } = await page(path, options);
  return next ? [...results, ...(await all(next, options))] : results;
}
