// Plays the README's bets through the generated client.
import createClient from "openapi-fetch";
import { deals } from "./readme.js";
import type { paths } from "./schema.js";

declare const process: { env: { CASINO_URL: string } };

function check(holds: unknown, claim: string): asserts holds {
  if (!holds) throw new Error(`Not so: ${claim}.`);
}

const baseUrl = process.env.CASINO_URL;
const anyone = createClient<paths>({ baseUrl });
const account = { username: "typescript", password: "seven lucky horses" };
await anyone.POST("/api/v1/players", { body: account });
const { data: session } = await anyone.POST("/api/v1/tokens", { body: account });
check(session, "the player signs in");
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${session.token}` } });

// The README's commitments are shell variables.
const [poker, redDog] = deals.map((deal) => ({ ...deal, commitment: undefined }));
const deal = { body: poker, params: { header: { "Idempotency-Key": "first" } } };
const { data: round } = await api.POST("/api/v1/rounds", deal);
check(round?.game === "three-card-poker", "poker is dealt");
check(round.state.boxes[0].box === 1 && round.state.dealer === null, "only box 1 is shown");

const { headers } = (await api.POST("/api/v1/rounds", deal)).response;
check(headers.get("Idempotent-Replayed") === "true", "the deal is replayed");
check(headers.get("X-Request-ID"), "the answer has an id");

const refusal = (await api.POST("/api/v1/rounds", { body: poker })).error?.errors[0];
check(refusal?.code === "round_in_progress", "a second deal is refused");
check(refusal.meta?.round === round.id, "the refusal names the open round");

const params = { path: { id: round.id } };
await api.POST("/api/v1/rounds/{id}/actions", { params, body: { action: "call" } });
const { data: receipt } = await api.GET("/api/v1/rounds/{id}/receipt", { params });
check(receipt?.game === "three-card-poker", "the round has a receipt");
check(receipt.state.dealer?.cards.length === 3, "the dealer's cards are shown");
check(receipt.rules.pairplus_pays.flush > 0, "the receipt has the pay table");

const { data: other } = await api.POST("/api/v1/rounds", { body: redDog });
check(other?.game === "red-dog" && other.state.cards.length >= 2, "Red Dog is dealt");
