import { expect, test } from "vitest";
import { axisTop } from "./headroom";

const corner = { width: 0.5, height: 0.6 };

test("an evening shop's curve uses the whole height", () => {
  expect(
    axisTop(
      [
        [49, 30],
        [100, 100],
      ],
      100,
      corner,
    ),
  ).toBeCloseTo(104);
});

test("a midnight rush is scaled to pass under the headline", () => {
  expect(
    axisTop(
      [
        [1, 80],
        [100, 100],
      ],
      100,
      corner,
    ),
  ).toBeCloseTo(208);
});

test("a day without sales still has an axis", () => {
  expect(axisTop([[0, 0]], 100, corner)).toBe(1);
});
