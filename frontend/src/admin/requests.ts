import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../shared/api";
import { poll } from "../shared/poll";
import { checkSession, isTurnedAway } from "../shared/session";

export interface Outcome<T> {
  /** The last success. */
  readonly value: T | null;
  readonly failure: string | null;
  readonly busy: boolean;
}

export interface Action<T> extends Outcome<T> {
  run(request: () => Promise<T>): Promise<void>;
  reset(): void;
}

const IDLE = { value: null, failure: null, busy: false };

/** The state of a request that the user starts. Of two that overlap, the later one counts. */
export function useAction<T>(): Action<T> {
  const [outcome, setOutcome] = useState<Outcome<T>>(IDLE);
  const latest = useRef(0);

  async function run(request: () => Promise<T>) {
    const mine = ++latest.current;
    setOutcome((before) => ({ ...before, busy: true }));
    try {
      const value = await request();
      if (mine === latest.current) setOutcome({ ...IDLE, value });
    } catch (error) {
      if (mine === latest.current) setOutcome((before) => ({ ...before, busy: false, failure: messageOf(error) }));
      if (isTurnedAway(error)) await checkSession();
    }
  }

  function reset() {
    latest.current++;
    setOutcome(IDLE);
  }

  return { ...outcome, run, reset };
}

/** Loads when the page opens and, given `everyMs`, keeps doing so. */
export function useLoaded<T>(load: () => Promise<T>, everyMs?: number): Outcome<T> & { reload(): Promise<void> } {
  const action = useAction<T>();
  const reload = () => action.run(load);
  useEffect(() => {
    if (everyMs) return poll(reload, everyMs);
    reload();
  }, []);
  return { ...action, reload };
}

/** How often the lists that change by themselves are fetched again. */
export const REFRESH_MS = 3000;
