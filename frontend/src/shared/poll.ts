/** Runs `task` now and again `pauseMs` after each run ends, so runs never pile up. Returns the way to stop. */
export function poll(task: () => Promise<unknown>, pauseMs: number): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let stopped = false;
  async function run() {
    // The next run is the retry; pages report a lost server in one place, not from every poll.
    await task().catch(() => {});
    if (!stopped) timer = setTimeout(run, pauseMs);
  }
  run();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
