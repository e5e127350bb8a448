import { approximate, parseMoney } from "../../shared/money";
import type { Today } from "../feed/dashboard";
import { NOTHING, type Totals } from "./day";

export type FigureName = "gmv" | "orders" | "average_order" | "buyers" | "refunds" | "net";

/** The day's figures as floats: good for a percentage, never shown as totals. */
export type Figures = Readonly<Record<FigureName, number>>;

/**
 * Reads a running series at `elapsed` minutes into the day. A minute in progress counts in proportion:
 * ten seconds of today against a whole minute of yesterday would look like a fall.
 */
export function readAt(valueAfter: (minutes: number) => number, elapsed: number): number {
  const before = valueAfter(Math.floor(elapsed));
  return before + (valueAfter(Math.ceil(elapsed)) - before) * (elapsed % 1);
}

export function figuresAt(totals: readonly Totals[], elapsed: number): Figures {
  const read = (pick: (totals: Totals) => number) => readAt((minutes) => pick(totals[minutes] ?? NOTHING), elapsed);
  const gmv = read((each) => approximate(each.gmv));
  const refunds = read((each) => approximate(each.refunds));
  const orders = read((each) => each.orders);
  const buyers = read((each) => each.buyers);
  return { gmv, refunds, orders, buyers, net: gmv - refunds, average_order: orders > 0 ? gmv / orders : 0 };
}

/** 0.25 for a quarter more than the earlier figure; null when there is nothing to compare with. */
export function change(name: FigureName, today: Today, earlier: Figures | undefined): number | null {
  if (!earlier || earlier[name] === 0) return null;
  if (name === "average_order" && today.orders === 0) return null;
  const figure = today[name];
  const now = typeof figure === "string" ? approximate(parseMoney(figure)) : figure;
  return (now - earlier[name]) / Math.abs(earlier[name]);
}
