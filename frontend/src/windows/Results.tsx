import { useRef } from "preact/hooks";
import { Chart, type ChartOption } from "../charts/Chart";
import { assignColours, colourOf, type Palette } from "../charts/colours";
import { Legend, type LegendEntry } from "../charts/Legend";
import type { Look } from "../charts/look";
import { axisLabel, fade, grid, line, moneyAxis, timeAxis, tooltip, valueAxis } from "../charts/parts";
import { MINUTE_MS } from "../shared/calendar";
import type { Format } from "../shared/format";
import { parseMoney } from "../shared/money";
import { format, translated } from "../shared/preferences";
import { type Column, Table } from "../shared/Table";
import type { Definition, Result } from "./definition";
import { keyOf, measuresMoney, metricOf, newestFirst, positionOf, stepOf, toSeries } from "./series";

const MOST_LINES = 4;
const MOST_ROWS = 50;

const words = translated(
  {
    window: "Window",
    events: "Events",
    sales: "Sales",
    sum: "Sum",
    average: "Average",
    buyers: "Users",
    empty: "No results yet",
  },
  {
    window: "窗口",
    events: "事件数",
    sales: "成交额",
    sum: "合计",
    average: "平均值",
    buyers: "用户数",
    empty: "暂无结果",
  },
);

interface ResultsProps {
  name: string;
  definition: Definition;
  results: readonly Result[];
  /** Windows of another day than this moment's are shown with their date. */
  nowMs: number;
  /** The wall's colours, which a window grouped by category must share. */
  categories?: Palette;
}

/** A window's results as its definition asks: the same on the wall and in the admin's preview. */
export function Results(props: ResultsProps) {
  if (props.results.length === 0) return <p class="nothing">{words.value.empty}</p>;
  return props.definition.display === "table" ? <ResultTable {...props} /> : <ResultChart {...props} />;
}

/** How this window's numbers and positions are written. */
function describe({ definition, results, nowMs }: ResultsProps, f: Format) {
  const metric = metricOf(definition);
  const isMoney = metric !== "buyers" && measuresMoney(definition);
  const onTheMinute = results.every((result) => positionOf(result) % MINUTE_MS === 0);
  return {
    metric,
    isMoney,
    title: words.value[metric === "sales" && !isMoney ? "sum" : metric],
    value(result: Result | undefined): string {
      if (!result) return "–";
      return isMoney ? f.money(parseMoney(String(result[metric]))) : f.count(Number(result[metric]), 1);
    },
    position(position: number): string {
      if (definition.type === "count") return `#${position}`;
      if (f.dayOf(position) !== f.dayOf(nowMs)) return f.dayAndClock(position);
      return onTheMinute ? f.clock(position) : f.clockWithSeconds(position);
    },
  };
}

function ResultTable(props: ResultsProps) {
  const { name, definition, results } = props;
  const f = format.value;
  const t = words.value;
  const { metric, title, value, position } = describe(props, f);
  const columns: Column<Result>[] = [{ title: t.window, cell: (row) => position(positionOf(row)) }];
  if (definition.group_by) columns.push({ title: definition.group_by, kind: "text", cell: keyOf });
  columns.push({ title: t.events, kind: "number", cell: (row) => f.count(row.orders) });
  columns.push({ title, kind: "number", cell: value });
  return (
    <Table label={name} columns={columns} rows={newestFirst(results, metric).slice(0, MOST_ROWS)} empty={t.empty} />
  );
}

function ResultChart(props: ResultsProps) {
  const { name, definition, results, categories } = props;
  const f = format.value;
  const { metric, isMoney, title, value, position } = describe(props, f);
  const { positions, series } = toSeries(results, metric, MOST_LINES, stepOf(definition, results));
  const grouped = Boolean(definition.group_by);

  const ownPalette = useRef<Palette>(new Map());
  const keys = series.map(({ key }) => key);
  ownPalette.current = assignColours(ownPalette.current, keys);
  const palette = (definition.group_by === "category" && categories) || ownPalette.current;
  const entries: LegendEntry[] = grouped
    ? keys.map((key) => ({ name: key, colour: colourOf(palette, key), mark: "line" }))
    : [{ name: title, colour: "yesterday", mark: "block" }];

  // A window without events sold nothing, but it has no average.
  const missing = metric === "average" ? null : 0;

  const option = (look: Look): ChartOption => ({
    grid: grid(look),
    tooltip: tooltip(look, (index) => ({
      title: position(positions[index] ?? 0),
      rows: series.map((each) => [grouped ? each.key : title, value(each.results[index])]),
    })),
    xAxis: { ...timeAxis(look), type: "category", data: positions.map(position), axisLabel: axisLabel(look) },
    yAxis: isMoney ? moneyAxis(look, f) : valueAxis(look, (tick) => f.shortCount(tick)),
    series: series.map((each) => {
      const data = each.results.map((result) => (result ? Number(result[metric]) : missing));
      if (!grouped)
        return { type: "bar", data, barMaxWidth: look.rem(2), itemStyle: { color: fade(look, "yesterday", 0.9, 0.4) } };
      const colour = colourOf(palette, each.key);
      const dots = { symbol: "circle", symbolSize: look.rem(0.25), itemStyle: { color: look.colour(colour) } };
      return { ...line(look, colour, 0.13), ...dots, data };
    }),
  });

  return (
    <>
      <Chart label={name} option={option} />
      <Legend entries={entries} />
    </>
  );
}
