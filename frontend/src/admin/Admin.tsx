import { signal } from "@preact/signals";
import { get } from "../shared/api";
import { Brand } from "../shared/Brand";
import { setShop } from "../shared/preferences";
import { Switches } from "../shared/Switches";
import { Events } from "./Events";
import { Failure } from "./parts";
import { useLoaded } from "./requests";
import { Shops } from "./Shops";
import { Target } from "./Target";
import { Upload } from "./Upload";
import { Windows } from "./Windows";
import { words } from "./words";

const PAGES = { upload: Upload, events: Events, target: Target, windows: Windows, shops: Shops };
const NAMES = Object.keys(PAGES) as (keyof typeof PAGES)[];

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

/** Not from the dashboard, which has no answer during the very faults that bring an admin here. */
async function loadShop() {
  setShop(await get("api/imports/shop"));
  return true;
}

export function Admin() {
  // No time or amount can be written before the shop's zone and currency are known.
  const shop = useLoaded(loadShop);
  const current = NAMES.find((name) => `#${name}` === hash.value) ?? "upload";
  const Page = PAGES[current];
  const t = words.value;
  return (
    <div class="admin">
      <header>
        <Brand />
        <nav aria-label={t.navigation}>
          {NAMES.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === current ? "page" : undefined}>
              {t.pages[name]}
            </a>
          ))}
        </nav>
        <div class="actions">
          <Switches />
          <a class="button" href="../">
            {t.toWall}
          </a>
        </div>
      </header>
      <main>
        <h2>{t.pages[current]}</h2>
        <p class="intro">{t[current].intro}</p>
        <Failure of={shop} />
        {shop.value && <Page />}
      </main>
    </div>
  );
}
