import type { ChartOption } from "../../charts/Chart";
import type { Look } from "../../charts/look";
import { axisLabel, fade, grid, line, moneyAxis, type Reading, timeAxis, tooltip } from "../../charts/parts";
import type { Format } from "../../shared/format";
import { approximate, type Money, parseMoney } from "../../shared/money";
import type { Minute } from "../feed/dashboard";
import { words } from "../words";

export const AVERAGES = [
  { minutes: 5, sum: "sales_5m", colour: "ink", mark: "line" },
  { minutes: 10, sum: "sales_10m", colour: "yesterday", mark: "line" },
  { minutes: 20, sum: "sales_20m", colour: "good", mark: "line" },
] as const;

export type Average = (typeof AVERAGES)[number];

interface Bars {
  readonly minutes: readonly Minute[];
  readonly colour: string;
  readonly averages: readonly Average[];
}

function averageOf(minute: Minute, average: Average): Money {
  return parseMoney(minute[average.sum]) / BigInt(average.minutes);
}

export function minutesOption({ minutes, colour, averages }: Bars, look: Look, format: Format): ChartOption {
  const borderRadius = [look.rem(0.15), look.rem(0.15), 0, 0];
  const styles = {
    settled: { color: fade(look, colour, 0.9, 0.4) },
    open: { color: look.colour(colour, 0.1), borderColor: look.colour(colour), borderWidth: look.rem(0.08) },
    corrected: { color: look.colour("corrected") },
  };

  function read(index: number): Reading {
    const t = words.value;
    const minute = minutes[index];
    if (!minute) return { title: "", rows: [] };
    return {
      title: `${format.clock(minute.start)} · ${t.minuteStates[minute.state]}`,
      rows: [
        [t.terms.gmv[0], format.money(parseMoney(minute.sales))],
        ...averages.map((each) => [t.average(each.minutes), format.roundedMoney(averageOf(minute, each))] as const),
      ],
    };
  }

  return {
    grid: grid(look),
    tooltip: tooltip(look, read),
    xAxis: {
      ...timeAxis(look),
      type: "category",
      // Instants and not clock times: on the night the clocks go back, two bars are both 01:30.
      data: minutes.map(({ start }) => start),
      axisLabel: {
        ...axisLabel(look),
        interval: (_, start) => format.clock(start).endsWith("0"),
        formatter: (start) => format.clock(start),
      },
    },
    yAxis: moneyAxis(look, format),
    series: [
      {
        type: "bar",
        id: "sales",
        silent: true,
        barCategoryGap: "28%",
        itemStyle: { borderRadius },
        emphasis: { disabled: true },
        data: minutes.map(({ sales, state }) => ({ value: approximate(parseMoney(sales)), itemStyle: styles[state] })),
      },
      ...averages.map((average) => ({
        ...line(look, average.colour, 0.14),
        id: average.sum,
        // An open minute is not all in yet, and would bend every average down.
        data: minutes.map((minute) => (minute.state === "open" ? null : approximate(averageOf(minute, average)))),
      })),
    ],
  };
}
