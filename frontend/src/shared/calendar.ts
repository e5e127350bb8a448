export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

/** Calendar arithmetic on `YYYY-MM-DD`, which no zone or clock change affects. */
export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The start of the instant's minute, as it appears in links: `2010-12-01T23:59:00Z`. */
export function minuteInstant(epochMs: number): string {
  return `${new Date(epochMs).toISOString().slice(0, 16)}:00Z`;
}

/** The server also writes zones as `Z` and `UTC+08:00`, which a browser knows as `UTC` and `+08:00`. */
export function browserZone(zone: string): string {
  return zone.replace(/^(Z|UT)$/, "UTC").replace(/^(UTC|GMT|UT)(?=[+-]\d\d:)/, "");
}
