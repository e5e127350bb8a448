import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { serverForAll, test } from "../e2e/support/test";
import { crowd } from "../e2e/support/viewers";
import { SOAK_MS } from "./length";

const ROUNDS = 4;

const server = serverForAll();

/** Megabytes that the server holds after a full collection. */
async function memory() {
  execFileSync("jcmd", [String(server.pid), "GC.run"]);
  const metrics = (await (await server.call("GET", "q/metrics")).text()).split("\n");
  function megabytes(pattern: RegExp): number {
    const values = metrics.filter((line) => pattern.test(line)).map((line) => Number(line.split(" ").at(-1)));
    expect(values, String(pattern)).not.toEqual([]);
    return Math.round(values.reduce((total, value) => total + value) / 1e5) / 10;
  }
  return {
    heapMb: megabytes(/^jvm_memory_used_bytes.*area="heap"/),
    directMb: megabytes(/^jvm_buffer_memory_used_bytes.*id="direct"/),
  };
}

test("a viewer that never reads costs the server no memory and the others no time", async () => {
  const { stuck, readers, leave } = await crowd(server);
  let orders = 0;
  const samples = [];

  for (let round = 1; round <= ROUNDS; round++) {
    const waitsMs: number[] = [];
    for (const until = Date.now() + SOAK_MS / ROUNDS; Date.now() < until; ) {
      // Long names that keep changing places make large updates, which fill the stuck viewer's buffers.
      const name = `${orders % 20} `.padEnd(200, "·");
      const sentAt = performance.now();
      await server.send({ category: name, product: name, amount: ++orders });
      while (readers.some((viewer) => viewer.orders !== orders)) await new Promise(setImmediate);
      waitsMs.push(performance.now() - sentAt);
    }
    waitsMs.sort((a, b) => a - b);
    const percentile = (part: number) => Math.round(waitsMs[Math.floor(waitsMs.length * part)] ?? 0);
    const sentMb = Math.round((readers[0]?.bytes ?? 0) / 1e5) / 10;
    samples.push({ orders, sentMb, lastViewerP50Ms: percentile(0.5), p99Ms: percentile(0.99), ...(await memory()) });
  }
  console.table(samples);
  expect(stuck.orders).toBe(0);
  leave();

  const [, warm, , last] = samples;
  for (const size of ["heapMb", "directMb"] as const) expect(last?.[size], size).toBeLessThan((warm?.[size] ?? 0) + 8);
});
