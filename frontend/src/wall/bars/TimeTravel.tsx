import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { CopyButton } from "../../shared/CopyButton";
import { MINUTE_MS } from "../../shared/calendar";
import { IconButton } from "../../shared/Icon";
import { format } from "../../shared/preferences";
import { type Day, minuteOf } from "../days/day";
import { progress } from "../days/history";
import type { Dashboard } from "../feed/dashboard";
import { at, linkToView } from "../feed/view";
import { words } from "../words";
import { lastMinuteOf, showMinute, travelTo } from "./travel";

const STEP_MS = 500;
const MINUTES_A_STEP = [1, 5, 30];

export function TimeTravel({ dashboard }: { dashboard: Dashboard }) {
  const t = words.value;
  return (
    <section class="card time-travel" aria-label={t.timeTravel}>
      <DayChoice dashboard={dashboard} />
      <Player day={progress.value?.today} />
      <CopyButton label={t.copyLink} text={linkToView} />
      <BackToLive />
    </section>
  );
}

export function BackToLive() {
  const goLive = () => {
    at.value = null;
  };
  return (
    <button type="button" class="button primary" onClick={goLive}>
      {words.value.backToLive}
    </button>
  );
}

function DayChoice({ dashboard: { day, zone, first_day } }: { dashboard: Dashboard }) {
  const input = useRef<HTMLInputElement>(null);
  // Set only when the day changes: a controlled value would undo a date that is half typed.
  useEffect(() => {
    if (input.current && input.current.value !== day) input.current.value = day;
  }, [day]);
  return (
    <input
      ref={input}
      type="date"
      required
      aria-label={words.value.day}
      min={first_day ?? day}
      onChange={({ currentTarget }) => currentTarget.validity.valid && travelTo(currentTarget.value, zone)}
    />
  );
}

function chosenMinute(day: Day): number {
  const minute = minuteOf(day, at.value ?? "");
  // The server reads more ways of writing an instant than the browser does.
  return minute >= 0 && minute < day.sales.length ? minute : Math.ceil(progress.value?.elapsed ?? 1) - 1;
}

/** `day` is missing for the moment that it takes to fetch. */
function Player({ day }: { day: Day | undefined }) {
  const playing = useSignal(false);
  const step = useSignal(5);
  const minute = day ? chosenMinute(day) : 0;
  const t = words.value;

  useEffect(() => {
    if (!playing.value || !day) return;
    const timer = setInterval(() => {
      const next = chosenMinute(day) + step.value;
      showMinute(day, next);
      if (next >= lastMinuteOf(day)) playing.value = false;
    }, STEP_MS);
    return () => clearInterval(timer);
  }, [playing.value, day]);

  function togglePlaying() {
    if (day && !playing.value && minute >= lastMinuteOf(day)) showMinute(day, 0);
    playing.value = !playing.value;
  }

  return (
    <>
      <IconButton
        icon={playing.value ? "pause" : "play"}
        label={playing.value ? t.pause : t.play}
        onClick={togglePlaying}
      />
      <input
        type="range"
        aria-label={t.minute}
        aria-valuetext={day && format.value.clock(day.startMs + minute * MINUTE_MS)}
        disabled={!day}
        max={day ? lastMinuteOf(day) : 0}
        value={minute}
        onInput={({ currentTarget }) => day && showMinute(day, currentTarget.valueAsNumber)}
      />
      <select
        aria-label={t.speed}
        value={step.value}
        onChange={({ currentTarget }) => {
          step.value = Number(currentTarget.value);
        }}
      >
        {MINUTES_A_STEP.map((minutes) => (
          <option key={minutes} value={minutes}>
            {(minutes * MINUTE_MS) / STEP_MS}×
          </option>
        ))}
      </select>
    </>
  );
}
