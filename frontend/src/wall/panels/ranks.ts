export interface Standing {
  /** From 0. */
  readonly rank: number;
  /** The last move while it is news: places gained (negative for lost), or `new` for entering the list. */
  readonly move: { readonly places: number | "new"; readonly atMs: number } | null;
}

export type Standings = ReadonlyMap<string, Standing>;

const NEWS_MS = 60_000;

/** `before` is null for a list seen for the first time, in which nothing has moved. */
export function track(before: Standings | null, names: readonly string[], nowMs: number): Standings {
  function moveOf(name: string, rank: number): Standing["move"] {
    if (before === null) return null;
    const previous = before.get(name);
    if (!previous) return { places: "new", atMs: nowMs };
    if (previous.rank !== rank) return { places: previous.rank - rank, atMs: nowMs };
    return previous.move && Math.abs(nowMs - previous.move.atMs) < NEWS_MS ? previous.move : null;
  }
  return new Map(names.map((name, rank) => [name, { rank, move: moveOf(name, rank) }]));
}
