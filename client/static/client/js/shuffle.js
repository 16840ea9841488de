// The shuffle of games/engine/shuffle.md. It needs Web Crypto, and nothing else of this page.

const DECK = [..."cdhs"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const WORD_RANGE = 2 ** 32;

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

/** Unlike `crypto.randomUUID`, this works over plain HTTP too. */
export const randomHex = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

export async function commitmentOf(serverSeed) {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", fromHex(serverSeed))));
}

/** The first `count` cards of the shoe. */
export async function deal(serverSeed, clientSeed, decks, count) {
  const stream = words(serverSeed, clientSeed);
  const shoe = Array(decks).fill(DECK).flat();
  for (let n = 0; n < count; n++) {
    const chosen = n + (await below(shoe.length - n, stream));
    [shoe[n], shoe[chosen]] = [shoe[chosen], shoe[n]];
  }
  return shoe.slice(0, count);
}

async function* words(serverSeed, clientSeed) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", fromHex(serverSeed), hmac, false, ["sign"]);
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`${clientSeed}:${block}`);
    const digest = new DataView(await crypto.subtle.sign("HMAC", key, message));
    for (let offset = 0; offset < 32; offset += 4) yield digest.getUint32(offset);
  }
}

async function below(bound, stream) {
  for (;;) {
    const { value: word } = await stream.next();
    if (word < WORD_RANGE - (WORD_RANGE % bound)) return word % bound;
  }
}
