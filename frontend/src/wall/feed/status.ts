import { MINUTE_MS } from "../../shared/calendar";
import type { Dashboard } from "./dashboard";

/** The state of the line to the server. `refused`: HTTP works, yet the socket does not. */
export type Link = "connecting" | "open" | "silent" | "closed" | "refused";

export type Status = "live" | "quiet" | "past" | "stale" | "disconnected";

const QUIET_AFTER_MS = 5 * MINUTE_MS;

/** Quiet means that the figures are right and nobody is buying. Stale means that they may not be right. */
export function statusOf(link: Link, live: boolean, dashboard: Dashboard): Status {
  if (link === "closed" || link === "refused") return "disconnected";
  if (link !== "open" || dashboard.status.state !== "ok") return "stale";
  if (!live) return "past";
  // The minutes run across midnight, so a busy shop does not fall quiet when the day turns.
  const lastSale = dashboard.minutes.findLast((minute) => minute.orders > 0)?.start ?? dashboard.last_order_at;
  if (lastSale === null) return "quiet";
  const idleMs = Date.parse(dashboard.at) - (Date.parse(lastSale) + MINUTE_MS);
  return idleMs < QUIET_AFTER_MS ? "live" : "quiet";
}
