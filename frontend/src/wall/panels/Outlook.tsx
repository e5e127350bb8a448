import { MINUTE_MS } from "../../shared/calendar";
import { approximate, decimalsOf, estimate, type Money } from "../../shared/money";
import { format } from "../../shared/preferences";
import { progress } from "../days/history";
import { paceOf } from "../days/projection";
import { LEVEL } from "../figures/Changes";
import { Fact } from "../figures/Fact";
import { Term } from "../figures/Term";
import { words } from "../words";

/** `target` is zero on a day without one. */
export function Outlook({ gmv, target }: { gmv: Money; target: Money }) {
  const f = format.value;
  const day = progress.value;
  return (
    <div class="outlook">
      {target > 0n && <Target gmv={gmv} target={target} />}
      <dl>
        {target > 0n && (
          <Fact name="pace">
            <Pace gmv={gmv} target={target} />
          </Fact>
        )}
        <Fact name="projected">{day?.outlook ? f.shortMoney(estimate(day.outlook.projected)) : "–"}</Fact>
        <Fact name="peak">
          {day?.peak && <small>{f.clock(day.today.startMs + day.peak.minute * MINUTE_MS)} </small>}
          {day?.peak ? f.money(day.peak.sales) : "–"}
        </Fact>
      </dl>
    </div>
  );
}

function Target({ gmv, target }: { gmv: Money; target: Money }) {
  // Rounded down: the wall must not say 100% a cent early.
  const done = Number((gmv * 1000n) / target) / 1000;
  const due = progress.value?.outlook?.share;
  return (
    <div class={gmv >= target ? "target reached" : "target"} data-figure="target">
      <p>
        <Term name="target" /> <b>{format.value.money(target, decimalsOf(target) === 0 ? 0 : undefined)}</b>
      </p>
      <div class="track">
        <div class="fill" style={{ "--part": Math.min(1, done) }} />
        {due !== undefined && <div class="due" style={{ "--part": due }} />}
      </div>
      <b>{format.value.percent(done < 1 ? done : Math.floor(done * 100) / 100)}</b>
    </div>
  );
}

function Pace({ gmv, target }: { gmv: Money; target: Money }) {
  const t = words.value;
  const outlook = progress.value?.outlook;
  if (gmv >= target) return <span class="good">{t.reached}</span>;
  if (!outlook) return <>–</>;
  const pace = paceOf(outlook, approximate(target));
  if (Math.abs(pace) < LEVEL) return <span class="good">{t.onPace}</span>;
  const size = format.value.percent(Math.abs(pace));
  return pace >= 0 ? <span class="good">{t.ahead(size)}</span> : <span class="bad">{t.behind(size)}</span>;
}
