import { DAY_MS, MINUTE_MS } from "../../shared/calendar";
import { type Money, parseMoney } from "../../shared/money";
import type { Minute } from "../feed/dashboard";

/** `GET /api/days/{day}`: one entry for each minute of the day in the shop's zone. */
export interface DayResponse {
  readonly day: string;
  readonly start: string;
  readonly end: string;
  readonly sales: readonly string[];
  readonly refunds: readonly string[];
  readonly orders: readonly number[];
  readonly buyers: readonly number[];
}

export interface Totals {
  readonly gmv: Money;
  readonly refunds: Money;
  readonly orders: number;
  readonly buyers: number;
}

export interface Day {
  readonly date: string;
  readonly startMs: number;
  readonly sales: readonly Money[];
  /** Entry `n` holds the totals of the first `n` minutes, so there is one more entry than minutes. */
  readonly totals: readonly Totals[];
  /** The latest time of day, in minutes, that the shop's clock has shown by each minute. It never falls. */
  readonly clock: readonly number[];
}

export const NOTHING: Totals = { gmv: 0n, refunds: 0n, orders: 0, buyers: 0 };

export function readDay(response: DayResponse, zone: string): Day {
  const startMs = Date.parse(response.start);
  const sales = response.sales.map(parseMoney);
  const totals = [NOTHING];
  let running = NOTHING;
  sales.forEach((amount, minute) => {
    running = {
      gmv: running.gmv + amount,
      refunds: running.refunds + parseMoney(response.refunds[minute] ?? "0"),
      orders: running.orders + (response.orders[minute] ?? 0),
      buyers: running.buyers + (response.buyers[minute] ?? 0),
    };
    totals.push(running);
  });
  return { date: response.day, startMs, sales, totals, clock: clockOf(startMs, sales.length, zone) };
}

function clockOf(startMs: number, minutes: number, timeZone: string): number[] {
  if (minutes * MINUTE_MS === DAY_MS) return Array.from({ length: minutes }, (_, minute) => minute);
  const face = new Intl.DateTimeFormat("en-GB", { timeZone, timeStyle: "short" });
  let latest = 0;
  return Array.from({ length: minutes }, (_, index) => {
    const [hour = 0, minute = 0] = face
      .format(startMs + index * MINUTE_MS)
      .split(":")
      .map(Number);
    latest = Math.max(latest, hour * 60 + minute);
    return latest;
  });
}

/** Which minute of the day an instant falls in, from 0. */
export function minuteOf(day: Day, instant: string): number {
  return Math.floor((Date.parse(instant) - day.startMs) / MINUTE_MS);
}

/**
 * `other`'s running totals laid over `today`'s minutes. The two are matched by the shop's clock, so that
 * noon meets noon even when one of them has 23 or 25 hours.
 */
export function alignTo(today: Day, other: Day): Totals[] {
  let passed = 0;
  const aligned = today.clock.map((time) => {
    while ((other.clock[passed] ?? Number.POSITIVE_INFINITY) <= time) passed++;
    return other.totals[passed] ?? NOTHING;
  });
  return [NOTHING, ...aligned];
}

/** The day's sales up to and including `minute`. The dashboard's minutes are fresher than the fetched day. */
export function salesUntil(day: Day, minute: number, fresher: readonly Minute[]): Money[] {
  const sales = day.sales.slice(0, minute + 1);
  for (const { start, sales: amount } of fresher) {
    const index = minuteOf(day, start);
    if (index >= 0 && index < sales.length) sales[index] = parseMoney(amount);
  }
  return sales;
}

/** Entry `n` is the sum of the first `n` amounts. */
export function cumulative(sales: readonly Money[]): Money[] {
  let total = 0n;
  const sums = [total];
  for (const amount of sales) {
    total += amount;
    sums.push(total);
  }
  return sums;
}

export interface Peak {
  readonly minute: number;
  readonly sales: Money;
}

/** The best minute, the earliest of equals; null before the first sale. */
export function peakOf(sales: readonly Money[]): Peak | null {
  let peak: Peak | null = null;
  for (const [minute, amount] of sales.entries()) {
    if (amount > (peak?.sales ?? 0n)) peak = { minute, sales: amount };
  }
  return peak;
}
