import { useRef } from "preact/hooks";
import { Chart, type ChartOption } from "../../charts/Chart";
import { Legend, type LegendEntry } from "../../charts/Legend";
import type { Look } from "../../charts/look";
import { type Money, parseMoney } from "../../shared/money";
import { format, hideAmounts, language } from "../../shared/preferences";
import { type Progress, progress } from "../days/history";
import type { Dashboard } from "../feed/dashboard";
import { Changes } from "../figures/Changes";
import { Amount } from "../figures/Figure";
import { Term } from "../figures/Term";
import { words } from "../words";
import { curveOption } from "./curve";
import type { Corner } from "./headroom";
import { Outlook } from "./Outlook";

const TEN_THOUSAND = parseMoney("10000");

/** The day's GMV, set in the corner that its rising curve leaves empty. */
export function Hero({ dashboard }: { dashboard: Dashboard }) {
  const element = useRef<HTMLElement>(null);
  const { today } = dashboard;
  const gmv = parseMoney(today.gmv);
  const target = parseMoney(dashboard.target ?? "0");
  const day = progress.value;
  const f = format.value;
  const t = words.value;
  // Chinese is read in groups of four digits, which the commas hide.
  const spoken = language.value === "zh" && gmv >= TEN_THOUSAND && !hideAmounts.value;

  function curve(look: Look): ChartOption {
    if (!day || !element.current) return { series: [] };
    return curveOption(day, target, headlineCorner(element.current, look), look, f);
  }

  return (
    <section ref={element} class="card hero" aria-label={t.terms.gmv[0]}>
      <h2>
        <Term name="gmv" />
        {spoken && <span class="spoken">≈ {f.shortMoney(gmv)}</span>}
      </h2>
      <div class="headline">
        <p class="gmv" data-figure="gmv">
          <Amount value={today.gmv} />
        </p>
        <Changes name="gmv" today={today} />
      </div>
      <Legend entries={legendOf(day, target)} />
      <Chart label={t.curveLabel} option={curve} />
      <Outlook gmv={gmv} target={target} />
    </section>
  );
}

/** How much of the plot lies under the headline. On a phone, none does. */
function headlineCorner(hero: HTMLElement, look: Look): Corner {
  const box = (selector: string) => hero.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
  const chart = box(".chart");
  const right = Math.max(box(".gmv .figure").right, box(".changes li:last-child").right);
  const bottom = box(".changes").bottom;
  if (bottom <= chart.top) return { width: 0, height: 0 };
  // The axis labels take some of the chart's box, and the curve should not graze the text.
  return {
    width: (right - chart.left + look.rem(1)) / (chart.width - look.rem(4)),
    height: (bottom - chart.top) / (chart.height - look.rem(2)),
  };
}

function legendOf(day: Progress | null, target: Money): LegendEntry[] {
  const t = words.value;
  const entries: LegendEntry[] = [{ name: t.today, colour: "accent", mark: "line" }];
  if (day?.outlook) entries.push({ name: t.terms.projected[0], colour: "accent", mark: "dashed" });
  if (day?.yesterday.at(-1)?.gmv) entries.push({ name: t.yesterday, colour: "yesterday", mark: "line" });
  if (day?.lastWeek.at(-1)?.gmv) entries.push({ name: t.lastWeek, colour: "last-week", mark: "line" });
  if (target > 0n) entries.push({ name: t.terms.target[0], colour: "good", mark: "dotted" });
  return entries;
}
