import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Palette } from "../../charts/colours";
import { get, Problem } from "../../shared/api";
import { IconButton } from "../../shared/Icon";
import { poll } from "../../shared/poll";
import { type LiveWindow, listWindows, type Result, windowPath } from "../../windows/definition";
import { Results } from "../../windows/Results";
import { serverNowMs } from "../feed/feed";
import { words } from "../words";

const LIST_MS = 10_000;
const RESULTS_MS = 3000;
const TURN_MS = 20_000;
const AT_ONCE = 2;
const WINDOWS_DRAWN = 30;

interface ResultsPage {
  readonly results: readonly Result[];
  readonly next?: string;
}

export function usePinnedWindows(): readonly LiveWindow[] {
  const pinned = useSignal<readonly LiveWindow[]>([]);
  useEffect(() => {
    const refresh = async () => {
      if (!document.hidden) pinned.value = (await listWindows()).filter(({ definition }) => definition.pinned);
    };
    return poll(refresh, LIST_MS);
  }, []);
  return pinned.value;
}

/** The wall never scrolls, so windows that do not fit take turns. */
export function Pinned({ windows, categories }: { windows: readonly LiveWindow[]; categories: Palette }) {
  const element = useRef<HTMLDivElement>(null);
  const turn = useSignal(0);
  const pages = Math.ceil(windows.length / AT_ONCE);
  const first = (turn.value % pages) * AT_ONCE;
  const next = () => turn.value++;

  useEffect(() => {
    const timer = setInterval(() => element.current?.matches(":hover, :focus-within") || next(), TURN_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <div class="pinned" ref={element}>
      {windows.slice(first, first + AT_ONCE).map((window) => (
        <PinnedWindow key={JSON.stringify([window.name, window.definition])} window={window} categories={categories} />
      ))}
      {pages > 1 && <IconButton icon="next" label={words.value.nextWindows} onClick={next} />}
    </div>
  );
}

function PinnedWindow({ window, categories }: { window: LiveWindow; categories: Palette }) {
  const { name, definition } = window;
  const results = useSignal<readonly Result[] | null>(null);

  const failure = useSignal<string | null>(null);

  useEffect(() => {
    let latest = WINDOWS_DRAWN;
    async function refresh(): Promise<void> {
      if (document.hidden) return;
      try {
        const page = await get<ResultsPage>(`${windowPath(name)}/results`, { latest: String(latest) });
        // With very many keys the first page ends before the newest window, so ask for fewer windows.
        if (page.next && latest > 1) {
          latest = Math.ceil(latest / 4);
          return refresh();
        }
        if (page.next) show(null, words.value.tooManyKeys);
        else show(page.results, null);
      } catch (error) {
        // A lost server is reported in the top bar, and the wall then keeps its last figures.
        if (error instanceof Problem && error.body.detail) show(null, error.message);
      }
    }
    // Old results, or those of only the first keys, would pass for the answer.
    function show(rows: readonly Result[] | null, reason: string | null) {
      results.value = rows;
      failure.value = reason;
    }
    return poll(refresh, RESULTS_MS);
  }, [name]);

  return (
    <section class="card panel" aria-label={name}>
      <header>
        <h2 class="name">{name}</h2>
      </header>
      {failure.value && <p class="nothing">{failure.value}</p>}
      {results.value && (
        <Results
          name={name}
          definition={definition}
          results={results.value}
          nowMs={serverNowMs()}
          categories={categories}
        />
      )}
    </section>
  );
}
