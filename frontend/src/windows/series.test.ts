import { expect, test } from "vitest";
import type { Result } from "./definition";
import { metricOf, stepOf, toSeries } from "./series";

function result(key: string, minute: number, sales: string): Result {
  return { key, start: new Date(minute * 60_000).toISOString(), sales, average: sales, orders: 1, buyers: 1 };
}

test("a window draws the number that it was defined to ask for", () => {
  expect(metricOf({ type: "tumbling" })).toBe("sales");
  expect(metricOf({ type: "tumbling", filter: { type: ["order", "activity"] } })).toBe("buyers");
  expect(metricOf({ type: "tumbling", filter: { type: "activity" }, measure: "response_ms" })).toBe("average");
});

test("the largest keys get a series each, with the quiet windows put back", () => {
  const results = [result("a", 0, "1"), result("b", 5, "7"), result("c", 5, "0.5"), result("a", 15, "2")];
  const { positions, series } = toSeries(results, "sales", 2, stepOf({ type: "tumbling" }, results));

  expect(positions.map((position) => position / 60_000)).toEqual([0, 5, 10, 15]);
  expect(series.map(({ key, results }) => [key, results.map((each) => each?.sales)])).toEqual([
    ["b", [undefined, "7", undefined, undefined]],
    ["a", ["1", undefined, undefined, "2"]],
  ]);
});

test("a year's pause does not make a year of empty windows", () => {
  const results = [result("a", 0, "1"), result("a", 1, "1"), result("a", 525_600, "1")];
  const { positions } = toSeries(results, "sales", 1, 60_000);
  expect(positions).toEqual([525_600 * 60_000]);
});
