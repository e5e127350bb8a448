/** How long each soak runs, not counting its set-up. */
export const SOAK_MS = Number(process.env.SOAK_SECONDS ?? 600) * 1000;
