import { useSignal } from "@preact/signals";
import { Chart } from "../../charts/Chart";
import { colourOf } from "../../charts/colours";
import { Legend, Mark } from "../../charts/Legend";
import { format } from "../../shared/preferences";
import type { Frame } from "../feed/feed";
import { category } from "../feed/view";
import { words } from "../words";
import { AVERAGES, type Average, minutesOption } from "./minuteBars";
import { Panel } from "./Panel";

export function Minutes({ frame }: { frame: Frame }) {
  const { minutes } = frame.dashboard;
  const shown = useSignal<readonly Average[]>([]);
  const colour = frame.category === null ? "accent" : colourOf(frame.palette, frame.category);
  const averages = shown.value;
  const f = format.value;
  const t = words.value;

  function toggle(average: Average) {
    shown.value = AVERAGES.filter((each) => averages.includes(each) !== (each === average));
  }

  const corrected = minutes.filter(({ state }) => state === "corrected").map(({ start }) => f.clock(start));
  const label =
    t.terms.minutes[0] + (corrected.length > 0 ? `. ${t.minuteStates.corrected}: ${corrected.join(", ")}` : "");

  return (
    <Panel name="minutes" aside={<CategoryChoice frame={frame} />}>
      <Chart label={label} option={(look) => minutesOption({ minutes, colour, averages }, look, f)} />
      <footer>
        <Legend
          entries={[
            { name: t.minuteStates.settled, colour, mark: "block" },
            { name: t.minuteStates.open, colour, mark: "outline" },
            { name: t.minuteStates.corrected, colour: "corrected", mark: "block" },
          ]}
        />
        <fieldset class="averages" aria-label={t.averages}>
          <span aria-hidden="true">{t.averages}</span>
          {AVERAGES.map((average) => (
            <button
              key={average.minutes}
              type="button"
              aria-pressed={averages.includes(average)}
              onClick={() => toggle(average)}
            >
              <Mark colour={average.colour} mark={average.mark} />
              {t.average(average.minutes)}
            </button>
          ))}
        </fieldset>
      </footer>
    </Panel>
  );
}

function CategoryChoice({ frame }: { frame: Frame }) {
  const { category_shares, top_categories } = frame.dashboard;
  const known = [...category_shares.filter(({ rest }) => !rest), ...top_categories].map(({ name }) => name);
  // Sorted by name, so that the list holds still while it is open.
  const names = [...new Set(category.value === null ? known : [category.value, ...known])].sort();
  return (
    <select
      aria-label={words.value.category}
      value={category.value ?? ""}
      onChange={(event) => {
        category.value = event.currentTarget.value || null;
      }}
    >
      <option value="">{words.value.allCategories}</option>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
