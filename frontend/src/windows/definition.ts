import { get } from "../shared/api";

/** A window's definition. The keys that the pages do not read pass through untouched. */
export interface Definition {
  readonly type: string;
  readonly group_by?: string | null;
  readonly measure?: string | null;
  readonly filter?: Readonly<Record<string, unknown>> | null;
  readonly percentiles?: boolean;
  readonly pinned?: boolean;
  readonly display?: "chart" | "table" | null;
  readonly [key: string]: unknown;
}

export interface LiveWindow {
  readonly name: string;
  readonly definition: Definition;
  readonly state: "running" | "filling" | "stopped";
  readonly problem?: string | null;
}

/** One key in one window. Count windows have an `index` where the others have a `start`. */
export interface Result {
  readonly key: string | number | boolean | null;
  readonly start?: string;
  readonly index?: number;
  readonly orders: number;
  readonly buyers: number;
  readonly sales: string;
  readonly average: string;
}

export function windowPath(name: string): string {
  return `api/windows/${encodeURIComponent(name)}`;
}

export async function listWindows(): Promise<LiveWindow[]> {
  return (await get<{ windows: LiveWindow[] }>("api/windows")).windows;
}
