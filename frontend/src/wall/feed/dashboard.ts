/** The server's dashboard as it arrives: money as decimal strings, times as ISO instants. */
export interface Dashboard {
  readonly at: string;
  readonly day: string;
  readonly zone: string;
  readonly currency: string;
  readonly today: Today;
  readonly minutes: readonly Minute[];
  readonly top_categories: readonly Ranked[];
  readonly top_products: readonly Ranked[];
  readonly category_shares: readonly Share[];
  readonly sessions: { count: number; active: number; mean_seconds: number; mean_events: number };
  readonly intake: { accepted: number; duplicates: number; rejected: number; late: number };
  readonly latency: { disk: Latency; push: Latency };
  readonly first_day: string | null;
  readonly latest_day: string | null;
  readonly last_order_at: string | null;
  readonly build: string;
  readonly status: { state: "ok" | "degraded"; reason: string | null };
  readonly target?: string | null;
  readonly alerts?: readonly Alert[];
}

export interface Today {
  readonly gmv: string;
  readonly orders: number;
  readonly buyers: number;
  readonly visitors: number;
  readonly average_order: string;
  readonly refunds: string;
  readonly net: string;
}

export interface Minute {
  readonly start: string;
  readonly sales: string;
  readonly orders: number;
  readonly sales_5m: string;
  readonly sales_10m: string;
  readonly sales_20m: string;
  readonly visitors_5m: number;
  readonly state: "open" | "settled" | "corrected";
}

export interface Ranked {
  readonly name: string;
  readonly sales: string;
}

export interface Share extends Ranked {
  readonly share: number;
  readonly rest?: boolean;
}

export interface Latency {
  readonly p50_ms: number | null;
  readonly p99_ms: number | null;
}

export interface Alert {
  readonly id: string;
  readonly kind: "surge" | "slump" | "stopped";
  readonly since: string;
  readonly observed: number;
  readonly expected: number;
  readonly minutes: number;
}
