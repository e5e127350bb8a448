import { computed } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { motionAllowed } from "../../shared/preferences";
import { frame } from "../feed/feed";

const GLIDE_MS = 700;
const STEPS = 10_000;

const scene = computed(() => frame.value?.scene);

/** Follows `target` smoothly and always comes to rest exactly on it. A new scene cuts straight there. */
export function useGlide(target: bigint): bigint {
  const [, redraw] = useState(0);
  const state = useRef({ shown: target, scene: scene.value }).current;
  if (state.scene !== scene.value || !motionAllowed()) {
    state.shown = target;
    state.scene = scene.value;
  }

  useLayoutEffect(() => {
    const from = state.shown;
    if (from === target) return;
    const startedAt = performance.now();
    let request = requestAnimationFrame(function step() {
      const left = Math.max(0, 1 - (performance.now() - startedAt) / GLIDE_MS);
      state.shown = target - ((target - from) * BigInt(Math.round(left ** 3 * STEPS))) / BigInt(STEPS);
      redraw((draws) => draws + 1);
      if (state.shown !== target) request = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(request);
  }, [target, state.scene]);

  return state.shown;
}
