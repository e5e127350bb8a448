import { colourOf } from "../../charts/colours";
import { Mark } from "../../charts/Legend";
import { format } from "../../shared/preferences";
import type { Frame } from "../feed/feed";
import { toggleCategory } from "../feed/view";
import { words } from "../words";
import { Panel } from "./Panel";

const ROWS = 7;

export function Shares({ frame }: { frame: Frame }) {
  const all = frame.dashboard.category_shares;
  const named = all.length > ROWS ? all.slice(0, ROWS - 1) : all;
  const rest = all.slice(named.length).reduce((total, { share }) => total + share, 0);
  const t = words.value;

  const parts = named.map(({ name, share }) => ({ name, share, colour: colourOf(frame.palette, name), real: true }));
  if (all.length > ROWS) parts.push({ name: t.otherCategories, share: rest, colour: "category-other", real: false });

  return (
    <Panel name="shares">
      {parts.length === 0 ? (
        <p class="nothing">{t.noSales}</p>
      ) : (
        <>
          <div class="strip">
            {parts.map(({ share, colour }, position) => (
              <i key={position} style={{ flexGrow: share * 100, background: `var(--${colour})` }} />
            ))}
          </div>
          <ul class="share-list">
            {parts.map(({ name, share, colour, real }) => (
              <li key={`${real} ${name}`}>
                <button
                  type="button"
                  disabled={!real}
                  aria-pressed={real ? frame.category === name : undefined}
                  onClick={() => toggleCategory(name)}
                >
                  <Mark colour={colour} mark="block" />
                  <bdi class="name" title={name}>
                    {name}
                  </bdi>
                  <b>{format.value.percent(share)}</b>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Panel>
  );
}
