// What must compile, and what must not. tsc fails on an expected error that does not come.
import type { Client } from "openapi-fetch";
import type { components, operations, paths } from "./schema.js";

type Schemas = components["schemas"];
type Deal = operations["post_rounds"]["responses"];
type Deposit = operations["post_deposits"]["responses"];
type Code<Answer extends { content: { "application/json": Schemas["Errors"] } }> =
  Answer["content"]["application/json"]["errors"][number]["code"];

export function defaultsMayBeLeftOut() {
  return [
    { spot: "ante", amount: "1.00" } satisfies Schemas["NewBet"],
    { table: "red-dog-white-low", currency: "FUN", rebet: true } satisfies Schemas["Deal"],
    { currency: "USD", amount: 5, reference: "a" } satisfies Schemas["Payment"],
    { username: "ada" } satisfies Schemas["NewPlayer"],
    { days: 7 } satisfies Schemas["NewExclusion"],
    // @ts-expect-error A bet needs its amount.
    { spot: "ante" } satisfies Schemas["NewBet"],
  ];
}

export function gameNarrowsState(round: Schemas["Round" | "PlayedRound" | "Receipt"]) {
  // @ts-expect-error The game is not known yet.
  console.log(round.state.spread);
  if (round.game === "red-dog") {
    console.log(round.state.spread satisfies number | null);
    // @ts-expect-error Red Dog has no dealer's hand.
    console.log(round.state.dealer);
  } else if (round.game === "three-card-poker") {
    console.log(round.state.boxes[0].cards satisfies string[]);
    // @ts-expect-error Poker has no spread.
    console.log(round.state.spread);
  }
}

export function gameNarrowsRules(dealt: Schemas["Table" | "Receipt"]) {
  // @ts-expect-error The game is not known yet.
  console.log(dealt.rules.decks);
  if (dealt.game === "red-dog") {
    console.log(dealt.rules.decks satisfies number);
    // @ts-expect-error Red Dog has no Pair Plus.
    console.log(dealt.rules.pairplus_pays);
  }
}

export function codesBelongToARouteAndStatus() {
  return [
    "insufficient_funds" satisfies Code<Deal[409]>,
    "stake_above_maximum" satisfies Code<Deal[400]>,
    "scope_missing" satisfies Code<Deposit[403]>,
    // @ts-expect-error This one is a 403.
    "vip_only" satisfies Code<Deal[409]>,
    // @ts-expect-error Only a key has scopes.
    "scope_missing" satisfies Code<Deal[403]>,
    // @ts-expect-error There is no such code.
    "insufficient_fund" satisfies Schemas["ErrorCode"],
  ];
}

export async function theClientKnowsARoutesCodes(api: Client<paths>, body: Schemas["Deal"]) {
  const { error } = await api.POST("/api/v1/rounds", { body });
  for (const { code, meta } of error?.errors ?? []) {
    if (code === "insufficient_funds") console.log(meta?.shortfall satisfies string | undefined);
    // @ts-expect-error No deal is refused for this.
    if (code === "username_taken") return;
    // @ts-expect-error An error may have no meta.
    console.log(meta.round);
  }
}

export function headersAreWhereTheyOccur(
  deal: Deal,
  voids: operations["post_voids"]["responses"],
  proof: operations["get_round_proof"],
) {
  return [
    deal[201].headers["X-Request-ID"] satisfies string,
    deal[201].headers["Idempotent-Replayed"] satisfies "true" | undefined,
    deal[401].headers["WWW-Authenticate"] satisfies "Bearer",
    deal[429].headers["Retry-After"] satisfies number,
    deal[503].headers["Retry-After"] satisfies number,
    proof.responses[409].headers["Retry-After"] satisfies number | undefined,
    voids[202].headers.Location satisfies string,
    // @ts-expect-error Waiting does not help here.
    deal[409].headers["Retry-After"] satisfies number | undefined,
    // @ts-expect-error A first answer does not have it.
    deal[201].headers["Idempotent-Replayed"] satisfies "true",
  ];
}

export async function aDeleteSendsItsReason(api: Client<paths>) {
  await api.DELETE("/api/v1/operator/closures", { body: { reason: "Mended" } });
  // @ts-expect-error It needs one.
  await api.DELETE("/api/v1/operator/closures");
}

export function typeNarrowsAnEvent(event: Schemas["Event"]) {
  console.log(event.data.external_id satisfies string | null);
  // @ts-expect-error The type is not known yet.
  console.log(event.data.round);
  if (event.type === "round.ended") console.log(event.data.paid satisfies string);
  if (event.type === "player.excluded") console.log(event.data.until satisfies string | null);
  // @ts-expect-error There is no such type.
  if (event.type === "round.lost") return;
}
