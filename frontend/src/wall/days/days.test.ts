import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "../../shared/calendar";
import { parseMoney } from "../../shared/money";
import type { Minute, Today } from "../feed/dashboard";
import { change, figuresAt } from "./compare";
import { alignTo, cumulative, type Day, minuteOf, peakOf, readDay, salesUntil } from "./day";
import { outlookOf, paceOf, shapeOf, startedLate } from "./projection";

const HOUR = 60;

/** A New York day with one order, from a new buyer, in each of the given minutes since its start. */
function dayWith(sales: Record<number, string>, start = "2026-10-30T04:00:00Z", hours = 24): Day {
  const minutes = Array.from({ length: hours * HOUR }, (_, minute) => sales[minute]);
  const orders = minutes.map((amount) => (amount ? 1 : 0));
  const response = {
    day: start.slice(0, 10),
    start,
    end: new Date(Date.parse(start) + minutes.length * MINUTE_MS).toISOString(),
    sales: minutes.map((amount) => amount ?? "0.00"),
    refunds: minutes.map((amount) => (amount ? "1.00" : "0.00")),
    orders,
    buyers: orders,
  };
  return readDay(response, "America/New_York");
}

const longDay = (sales: Record<number, string>) => dayWith(sales, "2026-11-01T04:00:00Z", 25);
const shortDay = (sales: Record<number, string>) => dayWith(sales, "2026-03-08T05:00:00Z", 23);

describe("the same time on another day", () => {
  const gmvBy = (today: Day, other: Day, elapsed: number) => figuresAt(alignTo(today, other), elapsed).gmv;

  test("counts every figure to the end of the same minute", () => {
    const yesterday = alignTo(dayWith({}), dayWith({ 10: "100", 11: "50", 12: "999" }));
    expect(figuresAt(yesterday, 12)).toEqual({
      gmv: 150,
      orders: 2,
      buyers: 2,
      average_order: 75,
      refunds: 2,
      net: 148,
    });
  });

  test("counts a minute in progress in proportion", () => {
    expect(gmvBy(dayWith({}), dayWith({ 0: "600" }), 0.25)).toBe(150);
  });

  test("noon meets noon when the other day had 25 hours", () => {
    const other = longDay({ [13 * HOUR - 1]: "10", [13 * HOUR]: "5" });
    expect(gmvBy(dayWith({}), other, 12 * HOUR)).toBe(10);
  });

  test("noon meets noon when today has 23 hours", () => {
    const other = dayWith({ [2 * HOUR + 30]: "1", [12 * HOUR - 1]: "10", [12 * HOUR]: "5" });
    expect(gmvBy(shortDay({}), other, 11 * HOUR)).toBe(11);
  });

  test("the other day stands still through today's repeated hour", () => {
    const other = dayWith({ [HOUR + 45]: "10", [2 * HOUR]: "5" });
    const secondHalfPastOne = 2 * HOUR + 30;
    expect(gmvBy(longDay({}), other, secondHalfPastOne)).toBe(10);
  });

  test("days of any two lengths end on the other's whole total", () => {
    const kinds = [shortDay, dayWith, longDay];
    for (const today of kinds.map((kind) => kind({}))) {
      for (const other of kinds.map((kind) => kind({ 0: "1", 150: "2", [23 * HOUR - 1]: "4" }))) {
        expect(gmvBy(today, other, today.sales.length)).toBe(7);
      }
    }
  });
});

describe("a change", () => {
  const today = { gmv: "150.00", orders: 0, net: "-5.00", average_order: "0.00", refunds: "3.00" } as Today;
  const earlier = { gmv: 100, orders: 4, buyers: 4, average_order: 25, refunds: 0, net: -10 };

  test("is a ratio to the earlier figure", () => expect(change("gmv", today, earlier)).toBe(0.5));
  test("is a rise when a loss shrinks", () => expect(change("net", today, earlier)).toBe(0.5));
  test("from nothing is not shown", () => expect(change("refunds", today, earlier)).toBeNull());
  test("in the average of no orders is not shown", () => expect(change("average_order", today, earlier)).toBeNull());
});

describe("today's curve", () => {
  const day = dayWith({ 0: "10", 1: "20", 5: "99" });
  const minute = (start: string, sales: string) => ({ start, sales }) as Minute;

  test("takes fresher minutes from the dashboard, but none of yesterday's and nothing after now", () => {
    const fresher = [minute("2026-10-30T03:59:00Z", "77"), minute("2026-10-30T04:02:00Z", "0.01")];
    const sales = salesUntil(day, minuteOf(day, "2026-10-30T04:02:59Z"), fresher);
    expect(cumulative(sales)).toEqual(["0", "10", "30", "30.01"].map(parseMoney));
  });

  test("peaks at the earliest of equal minutes, and nowhere before a sale", () => {
    expect(peakOf([1n, 7n, 7n])).toEqual({ minute: 1, sales: 7n });
    expect(peakOf([0n, 0n])).toBeNull();
  });
});

describe("the projection", () => {
  const eveningShop = dayWith({ [9 * HOUR]: "100", [20 * HOUR]: "300" }).totals;

  test("follows the shape of earlier days and not the clock", () => {
    const outlook = outlookOf(shapeOf([eveningShop]), 12 * HOUR, 200);
    expect(outlook).toEqual({ share: 0.25, projected: 800 });
    expect(outlook && paceOf(outlook, 1000)).toBeCloseTo(-0.2);
  });

  test("weighs a record day no more than an ordinary one, and an empty day not at all", () => {
    const record = dayWith({ 0: "750000", [20 * HOUR]: "250000" }).totals;
    expect(outlookOf(shapeOf([eveningShop, record, dayWith({}).totals]), 12 * HOUR, 100)?.share).toBe(0.5);
  });

  test("is the day's own total once the day is over", () => {
    expect(outlookOf(shapeOf([eveningShop]), 24 * HOUR, 123)?.projected).toBe(123);
  });

  test("is withheld without history, and before a usual day has begun to sell", () => {
    expect(outlookOf(shapeOf([dayWith({}).totals]), 12 * HOUR, 200)).toBeNull();
    expect(outlookOf(shapeOf([eveningShop]), 8 * HOUR, 200)).toBeNull();
  });

  test("can tell a first day that began in the afternoon", () => {
    expect(startedLate(dayWith({ [15 * HOUR]: "1" }).totals, eveningShop)).toBe(true);
    expect(startedLate(dayWith({ [10 * HOUR]: "1" }).totals, eveningShop)).toBe(false);
  });
});
