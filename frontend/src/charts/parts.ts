import type { TooltipComponentOption } from "echarts/components";
import type { Format } from "../shared/format";
import { estimate } from "../shared/money";
import type { Look } from "./look";

/** The pieces that all charts share, so that they read as one family. */

export function grid(look: Look) {
  return { left: 0, right: look.rem(0.6), top: look.rem(0.7), bottom: 0, outerBoundsMode: "same" } as const;
}

export function axisLabel(look: Look) {
  return { color: look.colour("muted"), fontSize: look.rem(0.9), margin: look.rem(0.6), hideOverlap: true };
}

export function timeAxis(look: Look) {
  return {
    axisLine: { lineStyle: { color: look.colour("edge") } },
    axisTick: { show: false },
    splitLine: { show: false },
  };
}

export function valueAxis(look: Look, label: (value: number) => string) {
  return {
    type: "value",
    splitNumber: 3,
    minInterval: 1,
    // Rounding the scale up to the next tick could leave a third of the chart empty.
    max: ({ max }: { max: number }) => (max > 0 ? max * 1.04 : 1),
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { showMaxLine: false, lineStyle: { color: look.colour("line") } },
    axisLabel: { ...axisLabel(look), margin: look.rem(1), showMinLabel: false, showMaxLabel: false, formatter: label },
  } as const;
}

export function moneyAxis(look: Look, format: Format) {
  return valueAxis(look, (value) => (format.settings.hideAmounts ? "" : format.shortMoney(estimate(value))));
}

/** A fill that fades from the colour downwards. */
export function fade(look: Look, colour: string, from: number, to: number) {
  const colorStops = [
    { offset: 0, color: look.colour(colour, from) },
    { offset: 1, color: look.colour(colour, to) },
  ];
  return { type: "linear" as const, x: 0, y: 0, x2: 0, y2: 1, colorStops };
}

export function line(look: Look, colour: string, widthRem: number, type: "solid" | "dashed" | "dotted" = "solid") {
  return {
    type: "line",
    symbol: "none",
    silent: true,
    lineStyle: { color: look.colour(colour), width: look.rem(widthRem), type, join: "round" },
  } as const;
}

export interface Reading {
  readonly title: string;
  readonly rows: readonly (readonly [name: string, value: string])[];
}

/** `read` is given the position on the x axis: a value, or an index where the axis lists categories. */
export function tooltip(look: Look, read: (position: number) => Reading): TooltipComponentOption {
  return {
    trigger: "axis",
    confine: true,
    transitionDuration: 0,
    padding: 0,
    borderWidth: 0,
    backgroundColor: "transparent",
    axisPointer: { lineStyle: { color: look.colour("edge"), type: "solid" } },
    formatter(points) {
      const point = [points].flat()[0];
      const position = Array.isArray(point?.value) ? point.value[0] : point?.dataIndex;
      return readingElement(read(Number(position)));
    },
  };
}

// Built from nodes: ECharts would treat a string as HTML, and names come from outside.
function readingElement({ title, rows }: Reading): HTMLElement {
  const box = document.createElement("div");
  box.className = "reading";
  const add = (tag: string, text: string) => box.appendChild(document.createElement(tag)).append(text);
  add("strong", title);
  for (const [name, value] of rows) {
    add("span", name);
    add("b", value);
  }
  return box;
}
