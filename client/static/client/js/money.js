// Money is added in whole minor units. Decimal strings exist only on the way in and out.

/** An amount as the API writes it, always with all the currency's digits: "0.10" is 10. */
export const units = (amount) => Number(amount.replace(".", ""));

export const digitsOf = (amount) => amount.split(".")[1]?.length ?? 0;

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

export function show(amount, digits) {
  const figures = String(Math.abs(amount)).padStart(digits + 1, "0");
  const point = figures.length - digits;
  return (
    (amount < 0 ? "-" : "") + figures.slice(0, point) + (digits ? "." : "") + figures.slice(point)
  );
}

/** A decimal string as a gain or a loss. */
export const signed = (amount) => (units(amount) > 0 ? `+${amount}` : amount.replace("-", "−"));

/** What a round's settled bets have won or lost. */
export function net(round) {
  const settled = round.bets.filter((bet) => bet.result);
  return sum(settled.map((bet) => units(bet.payout) - units(bet.stake)));
}

export const showNet = (round) => signed(show(net(round), digitsOf(round.staked)));

/** Drops thousands separators that cannot be decimal marks. The server validates the rest. */
export function typedAmount(text) {
  const amount = text.trim();
  const grouped = /^\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,}|(\s\d{3})+(\.\d+)?)$/;
  return grouped.test(amount) ? amount.replace(/[,\s]/g, "") : amount;
}
