import { computed, effect, signal, untracked } from "@preact/signals";
import { get } from "../../shared/api";
import { addDays, MINUTE_MS } from "../../shared/calendar";
import { approximate, type Money, parseMoney, sum } from "../../shared/money";
import { poll } from "../../shared/poll";
import { frame } from "../feed/feed";
import { type Figures, figuresAt } from "./compare";
import {
  alignTo,
  type Day,
  type DayResponse,
  minuteOf,
  type Peak,
  peakOf,
  readDay,
  salesUntil,
  type Totals,
} from "./day";
import { type Outlook, outlookOf, type Shape, shapeOf, startedLate } from "./projection";

/** The shown day beside the two that it is measured against. */
interface History {
  readonly today: Day;
  readonly yesterday: readonly Totals[];
  readonly lastWeek: readonly Totals[];
  readonly shape: Shape | null;
}

/** Everything on the wall that needs more of the day than the dashboard's last hour. */
export interface Progress extends History {
  /** Minutes since midnight; a fraction when live. */
  readonly elapsed: number;
  readonly sales: readonly Money[];
  readonly peak: Peak | null;
  readonly byNow: { readonly yesterday: Figures; readonly lastWeek: Figures };
  readonly outlook: Outlook | null;
}

const CHECK_MS = 3000;
const REFRESH_MS = 60_000;

const history = signal<History | null>(null);

export const progress = computed<Progress | null>(() => {
  const shown = frame.value;
  const days = history.value;
  if (!shown || days?.today.date !== shown.dashboard.day) return null;
  const { at, minutes, today } = shown.dashboard;
  const minute = minuteOf(days.today, at);
  const elapsed = shown.live ? (Date.parse(at) - days.today.startMs) / MINUTE_MS : minute + 1;
  // A chosen category narrows the dashboard's minutes, and the day's curve is the whole shop's.
  const sales = salesUntil(days.today, minute, shown.category === null ? minutes : []);
  return {
    ...days,
    elapsed,
    sales,
    peak: peakOf(sales),
    byNow: { yesterday: figuresAt(days.yesterday, elapsed), lastWeek: figuresAt(days.lastWeek, elapsed) },
    outlook: outlookOf(days.shape, elapsed, approximate(parseMoney(today.gmv))),
  };
});

export async function fetchDay(date: string, zone: string): Promise<Day> {
  return readDay(await get<DayResponse>(`api/days/${date}`), zone);
}

function combine(today: Day, earlier: readonly Day[], firstDay: string | null): History {
  const aligned = earlier.map((day) => alignTo(today, day));
  const whole = aligned.filter((totals, i) => earlier[i]?.date !== firstDay || !startedLate(totals, today.totals));
  const [yesterday = [], lastWeek = []] = aligned;
  return { today, yesterday, lastWeek, shape: shapeOf(whole) };
}

/** False when orders have landed in minutes that the dashboard does not carry, as an import's do. */
function addsUp(): boolean {
  const gmv = frame.value?.dashboard.today.gmv;
  return gmv !== undefined && progress.value !== null && sum(progress.value.sales) === parseMoney(gmv);
}

function followDay(date: string, zone: string, firstDay: string | null): () => void {
  let earlier: Day[] = [];
  let refreshAt = 0;
  // Soon at first: a wall is often opened while an import is still filling the earlier days.
  let pauseMs = CHECK_MS;
  let stopped = false;

  const stop = poll(async () => {
    const due = performance.now() >= refreshAt;
    if (document.hidden || (!due && addsUp())) return;
    const wanted = due ? [0, -1, -7] : [0];
    const [today, ...others] = await Promise.all(wanted.map((days) => fetchDay(addDays(date, days), zone)));
    if (stopped || !today) return;
    if (due) {
      earlier = others;
      pauseMs = Math.min(2 * pauseMs, REFRESH_MS);
      refreshAt = performance.now() + pauseMs;
    }
    history.value = combine(today, earlier, firstDay);
  }, CHECK_MS);

  return () => {
    stopped = true;
    stop();
  };
}

/** Keeps `progress` supplied with the shown day and its two predecessors. Returns the way to stop. */
export function startHistory(): () => void {
  const date = computed(() => frame.value?.dashboard.day);
  const zone = computed(() => frame.value?.dashboard.zone);
  const firstDay = computed(() => frame.value?.dashboard.first_day ?? null);
  return effect(() => {
    const [shownDate, shopZone, first] = [date.value, zone.value, firstDay.value];
    if (shownDate && shopZone) return untracked(() => followDay(shownDate, shopZone, first));
  });
}
