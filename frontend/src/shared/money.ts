/** An exact amount in ten-thousandths, the server's own unit. A float is only ever a position or a ratio. */
export type Money = bigint;

const DECIMALS = 4;
const UNIT = 10n ** BigInt(DECIMALS);

export function parseMoney(decimal: string): Money {
  const [whole = "", fraction = ""] = decimal.split(".");
  return BigInt(whole + fraction.padEnd(DECIMALS, "0").slice(0, DECIMALS));
}

/** The form that `Intl.NumberFormat` reads without passing through a float. */
export function toDecimal(amount: Money): `${number}` {
  const size = amount < 0n ? -amount : amount;
  const fraction = String(size % UNIT).padStart(DECIMALS, "0");
  return `${amount < 0n ? "-" : ""}${size / UNIT}.${fraction}` as `${number}`;
}

/** How many decimals it takes to write the amount in full. */
export function decimalsOf(amount: Money): number {
  const fraction = toDecimal(amount).slice(-DECIMALS);
  return fraction.replace(/0+$/, "").length;
}

export function approximate(amount: Money): number {
  return Number(amount) / Number(UNIT);
}

/** For estimates, such as a projection or an axis tick. */
export function estimate(amount: number): Money {
  return BigInt(Math.round(amount * Number(UNIT)));
}

export function sum(amounts: readonly Money[]): Money {
  return amounts.reduce((total, amount) => total + amount, 0n);
}
