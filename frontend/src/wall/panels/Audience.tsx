import { format } from "../../shared/preferences";
import type { Dashboard } from "../feed/dashboard";
import { Fact } from "../figures/Fact";
import { Count } from "../figures/Figure";
import { Panel } from "./Panel";

export function Audience({ dashboard: { minutes, today, sessions } }: { dashboard: Dashboard }) {
  const visitors = minutes.map((minute) => minute.visitors_5m);
  const f = format.value;
  return (
    <Panel name="visitors_5m">
      <div class="recent">
        <p data-figure="visitors_5m">
          <Count value={visitors.at(-1) ?? 0} />
        </p>
        <Sparkline values={visitors} />
      </div>
      <dl>
        <Fact name="visitors">{f.count(today.visitors)}</Fact>
        <Fact name="conversion">{today.visitors > 0 ? f.percent(today.buyers / today.visitors) : "–"}</Fact>
        <Fact name="sessions">{f.count(sessions.count)}</Fact>
        <Fact name="active">{f.count(sessions.active)}</Fact>
        <Fact name="length">{sessions.count > 0 ? f.duration(sessions.mean_seconds) : "–"}</Fact>
      </dl>
    </Panel>
  );
}

function Sparkline({ values }: { values: readonly number[] }) {
  const highest = Math.max(1, ...values);
  const width = values.length - 1;
  const points = values.map((value, x) => `${x},${(1 - value / highest).toFixed(3)}`).join(" ");
  return (
    <svg class="sparkline" viewBox={`0 0 ${width} 1`} preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`0,1 ${points} ${width},1`} />
      <polyline points={points} />
    </svg>
  );
}
