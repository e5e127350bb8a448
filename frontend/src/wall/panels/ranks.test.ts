import { expect, test } from "vitest";
import { type Standings, track } from "./ranks";

const moves = (standings: Standings) => [...standings].map(([name, { move }]) => [name, move?.places]);

test("nothing has moved in a list seen for the first time", () => {
  expect(moves(track(null, ["Tea"], 0))).toEqual([["Tea", undefined]]);
});

test("gains, losses and entries are marked for a minute, and names that left are forgotten", () => {
  const names = ["Pot", "Jam", "Tea"];
  const moved = track(track(null, ["Tea", "Mug", "Pot"], 0), names, 1000);
  const marked = [
    ["Pot", 2],
    ["Jam", "new"],
    ["Tea", -2],
  ];

  expect(moves(moved)).toEqual(marked);
  expect(moves(track(moved, names, 60_999))).toEqual(marked);
  expect(moves(track(moved, names, 61_000))).toEqual(names.map((name) => [name, undefined]));
});
