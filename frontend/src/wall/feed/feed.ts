import { batch, computed, effect, signal } from "@preact/signals";
import { assignColours, type Palette } from "../../charts/colours";
import { address, get, messageOf, Problem } from "../../shared/api";
import { setShop } from "../../shared/preferences";
import { checkSession, isTurnedAway } from "../../shared/session";
import type { Dashboard } from "./dashboard";
import { followSocket } from "./socket";
import type { Link } from "./status";
import { at, category } from "./view";

/** One state of the wall, with the question that it answers. */
export interface Frame {
  readonly dashboard: Dashboard;
  readonly live: boolean;
  readonly category: string | null;
  readonly palette: Palette;
  /** Changes when this frame does not continue the last one. Figures glide within a scene and cut between two. */
  readonly scene: number;
}

export const frame = signal<Frame | null>(null);
export const link = signal<Link>("connecting");
/** Why the asked-for instant cannot be shown, in the server's words. */
export const refusal = signal<string | null>(null);

const RETRY_MS = 2000;
/** So many sockets in a row failing beside working HTTP is no coincidence of a restart. */
const FAILURES_BEFORE_BLAME = 3;

let scene = 0;
let waiting: Pick<Frame, "dashboard" | "live" | "category"> | null = null;
let firstBuild: string | undefined;
let serverAheadMs = 0;

/** A television's own clock is often wrong. */
export function serverNowMs(): number {
  return Date.now() + serverAheadMs;
}

/** Only the newest dashboard is drawn, once a frame. A hidden tab has no frames, so it draws nothing. */
function show(next: NonNullable<typeof waiting>, cut: boolean) {
  firstBuild ??= next.dashboard.build;
  if (next.dashboard.build !== firstBuild) return location.reload();
  if (cut || document.hidden) scene++;
  if (waiting === null) requestAnimationFrame(draw);
  waiting = next;
}

function draw() {
  if (waiting === null) return;
  const next = waiting;
  waiting = null;
  const { top_categories, category_shares } = next.dashboard;
  const leaders = [...top_categories, ...category_shares.filter((share) => !share.rest)].map(({ name }) => name);
  const palette = assignColours(frame.value?.palette ?? new Map(), leaders);
  batch(() => {
    setShop(next.dashboard);
    frame.value = { ...next, palette, scene };
  });
}

function followLive(category: string | null): () => void {
  let unreachable = 0;
  return followSocket(address("ws/dashboard", { category }), {
    received(dashboard, first) {
      unreachable = 0;
      refusal.value = null;
      serverAheadMs = Date.parse(dashboard.at) - Date.now();
      link.value = "open";
      show({ dashboard, live: true, category }, first);
    },
    async lost(how, failures) {
      if (link.value !== "refused") link.value = how;
      if (how === "silent") return;
      // A browser hides why a socket failed. HTTP tells a lost token from a lost server from a refusal.
      const answered = await checkSession();
      if (link.peek() === "open") return;
      if (!answered) unreachable = failures;
      link.value = failures - unreachable >= FAILURES_BEFORE_BLAME ? "refused" : "closed";
    },
  });
}

/** Keeps one request in flight however fast the slider moves, and then asks for where it has got to. */
function followPast(category: string | null): () => void {
  let stopped = false;
  let busy = false;
  let shown: string | null = null;

  async function catchUp() {
    const wanted = at.peek();
    if (stopped || busy || wanted === null || wanted === shown) return;
    busy = true;
    try {
      const dashboard = await get<Dashboard>("api/dashboard", { at: wanted, category });
      if (stopped) return;
      show({ dashboard, live: false, category }, shown === null);
      shown = wanted;
      link.value = "open";
      refusal.value = null;
    } catch (error) {
      if (stopped) return;
      if (error instanceof Problem && error.status === 400) {
        shown = wanted;
        refusal.value = messageOf(error);
      } else {
        link.value = "closed";
        if (isTurnedAway(error)) await checkSession();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    busy = false;
    catchUp();
  }

  const unsubscribe = at.subscribe(catchUp);
  return () => {
    stopped = true;
    refusal.value = null;
    unsubscribe();
  };
}

/** Keeps `frame` showing what the viewer asks for. Returns the way to stop. */
export function startFeed(): () => void {
  const live = computed(() => at.value === null);
  return effect(() => (live.value ? followLive(category.value) : followPast(category.value)));
}
