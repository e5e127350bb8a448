import { useLayoutEffect, useRef } from "preact/hooks";
import { colourOf } from "../../charts/colours";
import { approximate, parseMoney } from "../../shared/money";
import { format, motionAllowed } from "../../shared/preferences";
import type { Ranked } from "../feed/dashboard";
import type { Frame } from "../feed/feed";
import { toggleCategory } from "../feed/view";
import { Arrow } from "../figures/Changes";
import { words } from "../words";
import { Panel } from "./Panel";
import { type Standing, type Standings, track } from "./ranks";

const SLIDE = { duration: 600, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
/** From here on the full amount would crowd out the name. */
const SHORTEN_FROM = parseMoney("100000");

export function Ranking({ name, frame }: { name: "top_categories" | "top_products"; frame: Frame }) {
  const rows = frame.dashboard[name];
  const standings = useStandings(rows, frame);
  const best = approximate(parseMoney(rows[0]?.sales ?? "0"));
  const ofCategories = name === "top_categories";
  const narrowedTo = ofCategories ? null : frame.category;
  const productColour = narrowedTo === null ? "category-other" : colourOf(frame.palette, narrowedTo);
  const somethingSold = frame.dashboard.top_categories.some((row) => narrowedTo === null || row.name === narrowedTo);
  const t = words.value;

  return (
    <Panel name={name} aside={<bdi class="aside">{narrowedTo ?? t.lastHalfHour}</bdi>}>
      {rows.length === 0 ? (
        <p class="nothing">{somethingSold ? t.noProductNamed : t.nothingSold}</p>
      ) : (
        <ol class="ranking">
          {rows.map((row) => (
            <Row
              key={row.name}
              row={row}
              standing={standings.get(row.name) ?? { rank: 0, move: null }}
              part={best > 0 ? approximate(parseMoney(row.sales)) / best : 0}
              colour={ofCategories ? colourOf(frame.palette, row.name) : productColour}
              chosen={ofCategories ? frame.category === row.name : undefined}
            />
          ))}
        </ol>
      )}
    </Panel>
  );
}

function useStandings(rows: readonly Ranked[], { dashboard, scene }: Frame): Standings {
  const last = useRef<{ scene: number; standings: Standings } | null>(null);
  const before = last.current?.scene === scene ? last.current.standings : null;
  const names = rows.map(({ name }) => name);
  last.current = { scene, standings: track(before, names, Date.parse(dashboard.at)) };
  return last.current.standings;
}

interface RowProps {
  row: Ranked;
  standing: Standing;
  /** Of the leader's sales. */
  part: number;
  colour: string;
  /** Undefined for a row that cannot be chosen. */
  chosen: boolean | undefined;
}

function Row({ row, standing: { rank, move }, part, colour, chosen }: RowProps) {
  const element = useSlide(rank);
  const sales = parseMoney(row.sales);
  const f = format.value;
  const cells = (
    <>
      <span class="rank">{rank + 1}</span>
      <bdi class="name" title={row.name}>
        {row.name}
      </bdi>
      {move && <Move places={move.places} />}
      <span class="sales" title={f.money(sales)}>
        {sales < SHORTEN_FROM ? f.roundedMoney(sales) : f.shortMoney(sales)}
      </span>
      <span class="bar" style={{ "--part": part, color: `var(--${colour})` }} />
    </>
  );
  return (
    <li ref={element}>
      {chosen === undefined ? (
        <div class="row">{cells}</div>
      ) : (
        <button type="button" class="row" aria-pressed={chosen} onClick={() => toggleCategory(row.name)}>
          {cells}
        </button>
      )}
    </li>
  );
}

function Move({ places }: { places: number | "new" }) {
  if (places === "new") return <span class="move good">{words.value.entered}</span>;
  return (
    <span class={places > 0 ? "move good" : "move"}>
      <Arrow up={places > 0} />
      {Math.abs(places)}
    </span>
  );
}

/** Slides a row from its old place to its new one. Rows are all one height. */
function useSlide(rank: number) {
  const element = useRef<HTMLLIElement>(null);
  const lastRank = useRef(rank);
  useLayoutEffect(() => {
    const places = lastRank.current - rank;
    lastRank.current = rank;
    if (places !== 0 && motionAllowed()) element.current?.animate({ translate: [`0 ${places * 100}%`, "0 0"] }, SLIDE);
  }, [rank]);
  return element;
}
