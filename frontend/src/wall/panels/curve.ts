import type { ChartOption } from "../../charts/Chart";
import type { Look } from "../../charts/look";
import { axisLabel, fade, grid, line, moneyAxis, type Reading, timeAxis, tooltip } from "../../charts/parts";
import { MINUTE_MS } from "../../shared/calendar";
import type { Format } from "../../shared/format";
import { approximate, type Money } from "../../shared/money";
import { cumulative, type Totals } from "../days/day";
import type { Progress } from "../days/history";
import { words } from "../words";
import { axisTop, type Corner, type Point } from "./headroom";

const TICK_MINUTES = 180;

/** Today's running GMV over yesterday's and last week's. The x axis counts minutes since midnight. */
export function curveOption(day: Progress, target: Money, headline: Corner, look: Look, format: Format): ChartOption {
  const running = cumulative(day.sales);
  const today = running.map((gmv, minutes): Point => [Math.min(minutes, day.elapsed), approximate(gmv)]);
  const length = day.today.sales.length;
  const clock = (minutes: number) =>
    minutes === length ? "24:00" : format.clock(day.today.startMs + minutes * MINUTE_MS);
  const curves = {
    today,
    yesterday: earlier(day.yesterday),
    lastWeek: earlier(day.lastWeek),
    projection: projection(day),
  };
  const targetSpan = target > 0n ? [Math.min(headline.width + 0.02, 0.95) * length, length] : [];
  const targetLine = targetSpan.map((minutes): Point => [minutes, approximate(target)]);
  const top = axisTop([...Object.values(curves).flat(), ...targetLine], length, headline);

  function read(position: number): Reading {
    const t = words.value;
    const minutes = Math.ceil(position);
    const amounts = [
      [t.today, running[minutes]],
      [t.yesterday, day.yesterday[minutes]?.gmv],
      [t.lastWeek, day.lastWeek[minutes]?.gmv],
    ] as const;
    const rows = amounts.map(([name, gmv]) => [name, gmv === undefined ? "–" : format.money(gmv)] as const);
    return { title: clock(minutes), rows };
  }

  return {
    grid: grid(look),
    tooltip: tooltip(look, read),
    xAxis: {
      ...timeAxis(look),
      type: "value",
      min: 0,
      max: length,
      interval: TICK_MINUTES,
      axisLabel: { ...axisLabel(look), formatter: clock, alignMinLabel: "left" },
    },
    yAxis: { ...moneyAxis(look, format), position: "right", max: top, splitLine: { show: false } },
    series: [
      { ...line(look, "good", 0.09, "dotted"), id: "target", data: targetLine },
      { ...line(look, "last-week", 0.11), id: "lastWeek", data: curves.lastWeek },
      { ...line(look, "yesterday", 0.11), id: "yesterday", data: curves.yesterday },
      { ...line(look, "accent", 0.12, "dashed"), id: "projection", data: curves.projection },
      {
        ...line(look, "accent", 0.24),
        id: "today",
        data: today,
        areaStyle: { color: fade(look, "accent", 0.38, 0.02) },
      },
      {
        ...line(look, "accent", 0),
        id: "now",
        data: today.slice(-1),
        symbol: "circle",
        symbolSize: look.rem(0.85),
        itemStyle: {
          color: look.colour("accent"),
          borderColor: look.colour("accent", 0.25),
          borderWidth: look.rem(0.9),
        },
      },
    ],
  };
}

function earlier(totals: readonly Totals[]): Point[] {
  return totals.at(-1)?.gmv ? totals.map(({ gmv }, minutes) => [minutes, approximate(gmv)]) : [];
}

function projection({ shape, outlook, elapsed }: Progress): Point[] {
  if (!shape || !outlook) return [];
  return shape.map((share, minutes): Point => [minutes, share * outlook.projected]).slice(Math.ceil(elapsed));
}
