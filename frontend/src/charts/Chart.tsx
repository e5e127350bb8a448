import { BarChart, type BarSeriesOption, LineChart, type LineSeriesOption } from "echarts/charts";
import {
  GridComponent,
  type GridComponentOption,
  TooltipComponent,
  type TooltipComponentOption,
} from "echarts/components";
import { type ComposeOption, init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { useEffect, useRef } from "preact/hooks";
import "./chart.css";
import { theme } from "../shared/preferences";
import { type Look, readLook } from "./look";

use([BarChart, LineChart, GridComponent, TooltipComponent, CanvasRenderer]);

export type ChartOption = ComposeOption<
  BarSeriesOption | LineSeriesOption | GridComponentOption | TooltipComponentOption
>;

/** Figures follow every update, but a chart redrawn more often than this only warms the television. */
const REDRAW_MS = 500;

interface ChartProps {
  /** What the chart shows, for a screen reader. */
  label: string;
  /** Called when a draw is due, so that updates between draws cost nothing. */
  option: (look: Look) => ChartOption;
}

export function Chart({ label, option }: ChartProps) {
  const element = useRef<HTMLDivElement>(null);
  const newest = useRef(option);
  const painter = useRef<Painter | null>(null);
  newest.current = option;

  useEffect(() => {
    if (!element.current) return;
    const started = startPainter(element.current, (look) => newest.current(look));
    painter.current = started;
    return started.stop;
  }, []);
  useEffect(() => painter.current?.request(), [option, theme.value]);

  return (
    <div class="chart" role="img" aria-label={label}>
      <div ref={element} />
    </div>
  );
}

interface Painter {
  request(): void;
  stop(): void;
}

function startPainter(element: HTMLElement, option: (look: Look) => ChartOption): Painter {
  const chart = init(element);
  let drawnAt = Number.NEGATIVE_INFINITY;
  let frame: number | null = null;

  function drawWhenDue(now: number) {
    frame = null;
    if (now - drawnAt < REDRAW_MS) return request();
    drawnAt = now;
    const look = readLook();
    const common = { animation: false, textStyle: { fontFamily: look.fontFamily } };
    chart.setOption({ ...common, ...option(look) }, { replaceMerge: "series" });
  }

  function request() {
    frame ??= requestAnimationFrame(drawWhenDue);
  }

  const observer = new ResizeObserver(() => {
    chart.resize();
    request();
  });
  observer.observe(element);

  function stop() {
    if (frame !== null) cancelAnimationFrame(frame);
    observer.disconnect();
    chart.dispose();
  }
  return { request, stop };
}
