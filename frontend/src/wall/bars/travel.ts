import { messageOf } from "../../shared/api";
import { MINUTE_MS, minuteInstant } from "../../shared/calendar";
import type { Day } from "../days/day";
import { fetchDay } from "../days/history";
import { refusal, serverNowMs } from "../feed/feed";
import { at } from "../feed/view";

/** The last minute of the day that has begun, counted from 0. */
export function lastMinuteOf(day: Day): number {
  const begun = Math.floor((serverNowMs() - day.startMs) / MINUTE_MS);
  return Math.max(0, Math.min(day.sales.length - 1, begun));
}

export function showMinute(day: Day, minute: number): void {
  at.value = minuteInstant(day.startMs + Math.min(minute, lastMinuteOf(day)) * MINUTE_MS);
}

let wanted = "";

/** Shows a day as it ended. Only the server knows where the shop's midnights fall. */
export async function travelTo(date: string, zone: string): Promise<void> {
  wanted = date;
  try {
    const day = await fetchDay(date, zone);
    if (wanted === date) showMinute(day, lastMinuteOf(day));
  } catch (error) {
    refusal.value = messageOf(error);
  }
}
