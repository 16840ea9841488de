// Every request to the public API goes through here.

import { sleep } from "./sleep.js";
import { thisTab } from "./storage.js";

const ROOT = "/api/v1/";
const TIMEOUT_MS = 15_000;
const TRY_LATER = [408, 429, 502, 503, 504];

/** The operator holds the player's money, and its wallet did not answer the casino. */
export const WALLET_UNAVAILABLE = "wallet_unavailable";

/** An API error, without its `detail`, which is for programmers. refusals.js words it. */
export class Refusal extends Error {
  constructor({ code, attr = null, meta = {} }, status = 0, retryAfter = 0) {
    super(code);
    Object.assign(this, { code, attr, meta, status, retryAfter });
  }

  /** The request may work later. It may also have taken effect already. */
  get isTransient() {
    const passing = this.code === "no_answer" || TRY_LATER.includes(this.status);
    // With the wallet away, each retry would take the stake and refund it. Let the player decide.
    return passing && this.code !== WALLET_UNAVAILABLE;
  }
}

/** For a `catch`. Throws anything but a Refusal again, so that a bug is never hidden. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * Callbacks that main.js sets: one for requests that are being retried, and one for a rejected
 * token.
 */
export const hooks = { waiting() {}, signedOut() {} };

let clockError = 0;

/** Goes by the server's clock, since a phone's may be wrong. */
export const secondsUntil = (time) => (Date.parse(time) - Date.now() + clockError) / 1000;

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
    throw new Refusal({ code: "no_answer" }, 0, retryAfter(response));
  }
  // The header has whole seconds and took time to arrive, so a small change means nothing.
  const error = Date.now() - Date.parse(response.headers.get("Date"));
  if (Math.abs(error - clockError) > 3000) clockError = error;

  if (response.ok) return answer;
  // A 401 from POST /tokens means wrong credentials. It says nothing of the current token.
  if (response.status === 401 && token && path !== "tokens") hooks.signedOut();
  const [refused = { code: "error" }] = answer?.errors ?? [];
  throw new Refusal(refused, response.status, retryAfter(response));
}

const retryAfter = (response) => Number(response?.headers.get("Retry-After") ?? 0);

const waiting = new Map();

/**
 * Retries a request until it gets a final answer, `signal` aborts, or `giveUp(seconds)` says that
 * a try in so many seconds would be too late. Use it only for a request that is safe to repeat: a
 * read, a decision, a launch code, or a deal with an idempotency key.
 */
export async function sendWithRetries(method, path, options = {}) {
  const { body, headers, signal, giveUp, isFinal = (refusal) => !refusal.isTransient } = options;
  const request = [method, path, body, headers];
  try {
    for (let pause = 0.25; ; pause = Math.min(2 * pause, 4)) {
      try {
        return await send(...request);
      } catch (refusal) {
        const seconds = refusal.retryAfter || pause;
        if (isFinal(asRefusal(refusal)) || giveUp?.(seconds)) throw refusal;
        hooks.waiting([...waiting.set(request, refusal).values()]);
        await sleep(seconds, signal);
        if (signal?.aborted || giveUp?.(0)) throw refusal;
      }
    }
  } finally {
    if (waiting.delete(request)) hooks.waiting([...waiting.values()]);
  }
}

/** Options for a background read, which is not retried. */
export const ONCE = { giveUp: () => true };

export const get = (path, options) => sendWithRetries("GET", path, options);

/** One page of a list. `next` is made a path, since the public URL may not be this page's. */
export async function page(path, options) {
  const { results, next } = await get(path, options);
  return { results, next: next && next.slice(next.indexOf(ROOT) + ROOT.length) };
}

export async function all(path, options) {
  const { results, next } = await page(path, options);
  return next ? [...results, ...(await all(next, options))] : results;
}
