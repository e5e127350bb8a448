import type { Definition, Result } from "./definition";

export type Metric = "sales" | "average" | "buyers";

/** The number that answers the window's question: money summed, a measurement averaged, or users counted. */
export function metricOf({ measure, filter }: Definition): Metric {
  if (measure && measure !== "amount") return measure === "quantity" ? "sales" : "average";
  return [filter?.type].flat().includes("activity") ? "buyers" : "sales";
}

export function measuresMoney({ measure }: Definition): boolean {
  return !measure || measure === "amount";
}

/** Orders windows in time: epoch milliseconds, or a count window's index. */
export function positionOf({ start, index }: Result): number {
  return start ? Date.parse(start) : (index ?? 0);
}

export function keyOf({ key }: Result): string {
  return key === null ? "–" : String(key);
}

/** Newest window first, and within it the best key first. */
export function newestFirst(results: readonly Result[], metric: Metric): Result[] {
  return results.toSorted((a, b) => positionOf(b) - positionOf(a) || Number(b[metric]) - Number(a[metric]));
}

export interface Series {
  readonly key: string;
  /** One for each position; undefined where the key has no result. */
  readonly results: readonly (Result | undefined)[];
}

/**
 * One series for each of the `limit` largest keys, over the positions that have a result. `stepMs`, the time
 * between window starts where that is fixed, puts the empty windows back, so that a pause looks like one.
 */
export function toSeries(results: readonly Result[], metric: Metric, limit: number, stepMs: number | null) {
  const byKey = new Map<string, Map<number, Result>>();
  for (const result of results) {
    const own = byKey.get(keyOf(result)) ?? new Map<number, Result>();
    byKey.set(keyOf(result), own.set(positionOf(result), result));
  }
  const known = [...new Set(results.map(positionOf))].sort((a, b) => a - b);
  const positions = stepMs ? withGaps(known, stepMs) : known;
  const total = (own: Map<number, Result>) => [...own.values()].reduce((sum, each) => sum + Number(each[metric]), 0);
  const series: Series[] = [...byKey]
    .map(([key, own]) => ({ key, own, size: total(own) }))
    .sort((a, b) => b.size - a.size)
    .slice(0, limit)
    .map(({ key, own }) => ({ key, results: positions.map((position) => own.get(position)) }));
  return { positions, series };
}

const MOST_POSITIONS = 120;

function withGaps(known: readonly number[], stepMs: number): number[] {
  const positions: number[] = [];
  for (const position of known.toReversed()) {
    // Half a step of slack, because a calendar day may have 23 or 25 hours.
    let gap = (positions.at(-1) ?? position) - stepMs;
    for (; gap - position > stepMs / 2 && positions.length < MOST_POSITIONS; gap -= stepMs) positions.push(gap);
    if (positions.length < MOST_POSITIONS) positions.push(position);
  }
  positions.reverse();
  return positions.slice(positions.findIndex((position) => known.includes(position)));
}

/** The time between window starts, read off the results. Null for sessions and counts, which keep no beat. */
export function stepOf({ type }: Definition, results: readonly Result[]): number | null {
  if (type !== "tumbling" && type !== "sliding") return null;
  const starts = [...new Set(results.map(positionOf))].sort((a, b) => a - b);
  const gaps = starts.slice(1).map((start, i) => start - (starts[i] ?? start));
  return gaps.length > 0 ? Math.min(...gaps) : null;
}
