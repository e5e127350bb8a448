import { expect, test } from "vitest";
import { addDays, browserZone } from "./calendar";
import { Format, type FormatSettings } from "./format";
import { parseMoney } from "./money";

function formatFor(settings: Partial<FormatSettings>): Format {
  return new Format({ locale: "en", zone: "UTC", currency: "USD", hideAmounts: false, ...settings });
}

test.each([
  ["GBP", "58960.79", "£58,960.79"],
  ["USD", "6330", "$6,330.00"],
  ["USD", "322966.749", "$322,966.749"],
  ["USD", "-15.00", "-$15.00"],
  ["JPY", "1200.00", "¥1,200"],
  ["JPY", "1200.50", "¥1,200.5"],
  ["USD", "900719925474099.0993", "$900,719,925,474,099.0993"],
])("%s %s is written in full", (currency, amount, written) => {
  expect(formatFor({ currency }).money(parseMoney(amount))).toBe(written);
});

test("Chinese shortens by 万 and 亿", () => {
  const format = formatFor({ locale: "zh-CN", currency: "CNY" });
  expect(format.shortMoney(parseMoney("58960.79"))).toBe("¥5.9万");
  expect(format.shortMoney(parseMoney("26840000000"))).toBe("¥268亿");
});

test("hidden amounts give away not even their length", () => {
  const format = formatFor({ hideAmounts: true });
  const written = ["1", "123456789.12"]
    .map(parseMoney)
    .flatMap((amount) => [format.money(amount), format.roundedMoney(amount), format.shortMoney(amount)]);
  expect(new Set(written)).toEqual(new Set(["•••••"]));
});

test("times are the shop's, and a date is not moved by any zone", () => {
  expect(formatFor({ zone: "Pacific/Auckland" }).clock("2024-01-01T11:05:00Z")).toBe("00:05");
  expect(formatFor({ zone: "America/Los_Angeles" }).day("2024-01-02")).toBe("Tuesday, January 2, 2024");
});

test("days are counted across months, leap days and clock changes", () => {
  expect(addDays("2024-03-01", -1)).toBe("2024-02-29");
  expect(addDays("2026-11-02", -7)).toBe("2026-10-26");
});

test("zones that only Java writes are put in the browser's terms", () => {
  const zones = ["Z", "UTC+08:00", "GMT-05:00", "Etc/GMT+5", "UTC"];
  expect(zones.map(browserZone)).toEqual(["UTC", "+08:00", "-05:00", "Etc/GMT+5", "UTC"]);
});
