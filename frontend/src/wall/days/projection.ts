import { approximate } from "../../shared/money";
import { readAt } from "./compare";
import type { Totals } from "./day";

/** The part of a usual day's sales, from 0 to 1, that is in after each number of minutes. */
export type Shape = readonly number[];

/** Dividing by less of a day than this turns one early order into a fortune. */
const LEAST_SHARE = 0.02;
const LATE_START_MINUTES = 180;

/** The mean shape of the days that sold anything. Each weighs the same, so a record day does not drown the other. */
export function shapeOf(days: readonly (readonly Totals[])[]): Shape | null {
  const shapes = days.flatMap((totals) => {
    const whole = approximate(totals.at(-1)?.gmv ?? 0n);
    return whole > 0 ? [totals.map(({ gmv }) => approximate(gmv) / whole)] : [];
  });
  const mean = (minutes: number) => shapes.reduce((total, shape) => total + (shape[minutes] ?? 1), 0) / shapes.length;
  return shapes[0]?.map((_, minutes) => mean(minutes)) ?? null;
}

/** Whether the first day on record looks cut short, as when the server was set up that afternoon. */
export function startedLate(firstDay: readonly Totals[], today: readonly Totals[]): boolean {
  const opening = (totals: readonly Totals[]) => totals.findIndex(({ orders }) => orders > 0);
  return opening(firstDay) - opening(today) > LATE_START_MINUTES;
}

export interface Outlook {
  /** The part of a usual day that is in by now. */
  readonly share: number;
  /** Where the day ends if the rest of it has the usual shape. */
  readonly projected: number;
}

export function outlookOf(shape: Shape | null, elapsed: number, gmv: number): Outlook | null {
  if (shape === null) return null;
  const share = readAt((minutes) => shape[minutes] ?? 1, elapsed);
  return share < LEAST_SHARE ? null : { share, projected: gmv / share };
}

/** 0.1 when sales are a tenth ahead of what the target needs by now. */
export function paceOf(outlook: Outlook, target: number): number {
  return outlook.projected / target - 1;
}
