import { expect, test } from "vitest";
import { assignColours, colourOf, type Palette } from "./colours";

test("two screens agree whatever the ranks were when they opened", () => {
  expect(assignColours(new Map(), ["Toys", "Food"])).toEqual(assignColours(new Map(), ["Food", "Toys"]));
});

test("a category that leaves the list finds its colour again", () => {
  const first = assignColours(new Map(), ["Food", "Toys"]);
  const later = assignColours(assignColours(first, ["Books"]), ["Toys", "Books"]);
  expect(colourOf(later, "Toys")).toBe(colourOf(first, "Toys"));
});

test("through endless new names, leaders keep distinct colours and the palette stays small", () => {
  let palette: Palette = assignColours(new Map(), ["Food"]);
  const food = colourOf(palette, "Food");
  for (let round = 0; round < 200; round++) {
    const names = ["Food", ...Array.from({ length: 14 }, (_, i) => `name ${round * 3 + i}`)];
    palette = assignColours(palette, names);
    expect(new Set(names.slice(0, 12).map((name) => palette.get(name) ?? -1))).toEqual(new Set(Array(12).keys()));
    expect(colourOf(palette, "Food")).toBe(food);
    expect(palette.size).toBe(12);
  }
});
