import { expect, test } from "vitest";
import { decimalsOf, parseMoney, sum, toDecimal } from "./money";

test("amounts add up exactly", () => {
  expect(toDecimal(sum(["17.08", "19.99", "4.56"].map(parseMoney)))).toBe("41.6300");
});

test.each(["0.0000", "-0.5000", "-325.2300", "0.0001", "922337203685477.5807"])("%s survives a round trip", (text) => {
  expect(toDecimal(parseMoney(text))).toBe(text);
});

test.each([
  ["100", 0],
  ["100.10", 1],
  ["322966.749", 3],
  ["-0.0001", 4],
])("%s needs %i decimals", (text, decimals) => {
  expect(decimalsOf(parseMoney(text))).toBe(decimals);
});
