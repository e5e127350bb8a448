import { format } from "../../shared/preferences";
import { change, type FigureName } from "../days/compare";
import { progress } from "../days/history";
import type { Today } from "../feed/dashboard";
import { words } from "../words";

/** Less than this rounds to 0.0%, which is neither up nor down. */
export const LEVEL = 0.0005;

/** A figure against yesterday's and last week's at the same time of day. */
export function Changes({ name, today }: { name: FigureName; today: Today }) {
  const byNow = progress.value?.byNow;
  const t = words.value;
  const riseIsGood = name !== "refunds";
  return (
    <ul class="changes">
      <Change ratio={change(name, today, byNow?.yesterday)} against={t.versusYesterday} riseIsGood={riseIsGood} />
      <Change ratio={change(name, today, byNow?.lastWeek)} against={t.versusLastWeek} riseIsGood={riseIsGood} />
    </ul>
  );
}

function Change({ ratio, against, riseIsGood }: { ratio: number | null; against: string; riseIsGood: boolean }) {
  const moved = ratio !== null && Math.abs(ratio) >= LEVEL;
  const rose = moved && ratio > 0;
  return (
    <li>
      <b class={moved ? (rose === riseIsGood ? "good" : "bad") : undefined}>
        {moved && <Arrow up={rose} />}
        {ratio === null ? "–" : format.value.percent(Math.abs(ratio))}
      </b>{" "}
      <span>{against}</span>
    </li>
  );
}

export function Arrow({ up }: { up: boolean }) {
  return (
    <i class={up ? "arrow" : "arrow down"}>
      <span class="unseen">{up ? words.value.up : words.value.down} </span>
    </i>
  );
}
