import { describe, expect, test } from "vitest";
import type { Dashboard } from "./dashboard";
import { statusOf } from "./status";
import { advance, type Message } from "./stream";

function dashboard(at: string, lastSale: string | null, state = "ok"): Dashboard {
  const minutes = lastSale ? [{ start: lastSale, orders: 1 }] : [];
  return { at, minutes, last_order_at: null, status: { state } } as unknown as Dashboard;
}

describe("the stream", () => {
  const start = { seq: 4, dashboard: dashboard("a", null) };
  const patch = (seq: number): Message => ({ type: "patch", seq, patch: [{ op: "replace", path: "/at", value: "b" }] });

  test("applies a patch without touching what is on screen", () => {
    expect(advance(start, patch(5)).dashboard.at).toBe("b");
    expect(start.dashboard.at).toBe("a");
  });

  test("refuses a patch after a gap or before any snapshot", () => {
    expect(() => advance(start, patch(6))).toThrow("patch 6 does not follow 4");
    expect(() => advance(null, patch(1))).toThrow();
  });

  test("takes a snapshot whatever its number, because a restarted server counts from one", () => {
    expect(advance(start, { type: "snapshot", seq: 1, dashboard: dashboard("c", null) }).dashboard.at).toBe("c");
  });
});

describe("the status", () => {
  const busy = dashboard("2024-01-02T00:04:59Z", "2024-01-01T23:59:00Z");

  test("is live until five minutes have passed without an order, midnight or not", () => {
    expect(statusOf("open", true, busy)).toBe("live");
    expect(statusOf("open", true, { ...busy, at: "2024-01-02T00:05:00Z" })).toBe("quiet");
    expect(statusOf("open", true, dashboard(busy.at, null))).toBe("quiet");
  });

  test("is stale on a silent line, and on a good line from a server in trouble", () => {
    expect(statusOf("silent", true, busy)).toBe("stale");
    expect(statusOf("open", true, dashboard(busy.at, null, "degraded"))).toBe("stale");
  });

  test("is disconnected on a closed line, in the past too", () => {
    expect(statusOf("closed", false, busy)).toBe("disconnected");
    expect(statusOf("open", false, busy)).toBe("past");
  });
});
