import { format } from "../../shared/preferences";
import type { Dashboard, Latency } from "../feed/dashboard";
import type { Status } from "../feed/status";
import { Fact } from "../figures/Fact";
import { Term } from "../figures/Term";
import { words } from "../words";

const INTAKE = ["accepted", "duplicates", "late", "rejected"] as const;

export function StatusLine({ dashboard, status }: { dashboard: Dashboard; status: Status }) {
  const { intake, latency, last_order_at, zone, currency } = dashboard;
  const f = format.value;
  return (
    <footer class="status-line">
      <p class={`state ${status}`} data-figure="status">
        <Term name={status} />
      </p>
      {status === "quiet" && last_order_at && <p>{words.value.lastOrder(f.clock(last_order_at))}</p>}
      <dl>
        {status !== "past" && <Fact name="latency">{describe(latency.push)}</Fact>}
        {INTAKE.map((name) => (
          <Fact key={name} name={name}>
            {f.count(intake[name])}
          </Fact>
        ))}
      </dl>
      <p class="shop">
        {zone} · {currency}
      </p>
    </footer>
  );
}

function describe({ p50_ms, p99_ms }: Latency): string {
  if (p50_ms === null || p99_ms === null) return "–";
  const ms = (value: number) => `${format.value.count(value, value < 10 ? 1 : 0)} ms`;
  return `${ms(p50_ms)} · p99 ${ms(p99_ms)}`;
}
