import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, expect, type Page } from "@playwright/test";
import { type WebSocket, WebSocketServer } from "ws";
import { listen } from "../e2e/support/programs";
import { figure, openWall, serverForAll, test } from "../e2e/support/test";
import { DAY_MS, MINUTE_MS } from "../src/shared/calendar";
import type { Dashboard } from "../src/wall/feed/dashboard";
import { SOAK_MS } from "./length";

const START_MS = Date.parse("2024-11-29T00:00:00Z");
const DAYS = 4;
const MINUTES_A_DAY = DAY_MS / MINUTE_MS;
const UPDATES_A_MINUTE = 30;

const server = serverForAll({ zone: "UTC" });

/** Five orders a minute. No product sells for more than ten minutes, and no category for more than two hours. */
function ordersOf(minute: number): object[] {
  return Array.from({ length: 5 }, (_, i) => ({
    timestamp: START_MS + minute * MINUTE_MS + i * 1000,
    user_id: `user ${(minute * 7 + i) % 900}`,
    category: `Category ${Math.floor(minute / 120)}-${(minute + i) % 11}`,
    product: `Product ${Math.floor(minute / 10)}-${i}`,
    amount: `${10 + ((minute * 37 + i * 101) % 490)}.99`,
  }));
}

/** Passes HTTP on to the server but answers the socket itself, because the server's clock cannot be sped up. */
async function startTimeMachine() {
  const front = createServer((incoming, outgoing) => {
    const { url: path, method, headers } = incoming;
    const forwarded = request({ host: "127.0.0.1", port: server.port, path, method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
  });
  const connected = once(new WebSocketServer({ server: front }), "connection").then(([socket]) => socket as WebSocket);
  return { url: `http://127.0.0.1:${await listen(front)}/`, connected, front };
}

function dashboardAt(minute: number): Promise<Dashboard> {
  return server.json("GET", `api/dashboard?at=${new Date(START_MS + minute * MINUTE_MS).toISOString()}`);
}

async function measure(page: Page, browser: Browser) {
  const tab = await page.context().newCDPSession(page);
  await tab.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await tab.send("Memory.getDOMCounters");
  const { usedSize } = await tab.send("Runtime.getHeapUsage");
  await tab.detach();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  // Proportional set size, so that pages shared between the browser's processes count once. Linux only.
  const sizesKb = processInfo.map(({ id }) =>
    Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1]),
  );
  const browserMb = Math.round(sizesKb.reduce((total, size) => total + size) / 1024);
  return { nodes, listeners: jsEventListeners, heapMb: Math.round(usedSize / 1e5) / 10, browserMb };
}

test("four days of updates leave the DOM, the heap and the browser no larger", async ({ page, browser }) => {
  for (let day = 0; day < DAYS; day++) {
    await server.send(
      ...Array.from({ length: MINUTES_A_DAY }, (_, minute) => ordersOf(day * MINUTES_A_DAY + minute)).flat(),
    );
  }
  // The page's frame clock is sped up too, or its charts would sit out most frames.
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request((now) => callback(now * 1000));
  });
  const machine = await startTimeMachine();
  const opened = openWall(page, machine);
  const socket = await machine.connected;
  let seq = 1;
  socket.send(JSON.stringify({ type: "snapshot", seq, dashboard: await dashboardAt(0) }));
  await opened;

  function push(changes: object) {
    const patch = Object.entries(changes).map(([key, value]) => ({ op: "replace", path: `/${key}`, value }));
    socket.send(JSON.stringify({ type: "patch", seq: ++seq, patch }));
  }

  const samples = [];
  const startedAt = Date.now();
  for (let minute = 0; minute < DAYS * MINUTES_A_DAY; minute++) {
    const dashboard = await dashboardAt(minute);
    push(dashboard);
    for (let update = 1; update < UPDATES_A_MINUTE; update++) {
      push({ at: new Date(START_MS + (minute + update / UPDATES_A_MINUTE) * MINUTE_MS).toISOString() });
    }
    const aheadMs = startedAt + (SOAK_MS * minute) / (DAYS * MINUTES_A_DAY) - Date.now();
    if (aheadMs > 0) await sleep(aheadMs);
    if ((minute + 1) % MINUTES_A_DAY === 0) {
      await expect(figure(page, "clock")).toHaveText("23:59:58");
      await expect(figure(page, "orders")).toHaveText("7,200");
      samples.push({ day: dashboard.day, updates: seq, ...(await measure(page, browser)) });
    }
  }
  machine.front.close();
  socket.close();
  console.table(samples);

  // The first day is the warm-up.
  const [, warm, , last] = samples;
  for (const size of ["nodes", "listeners", "heapMb", "browserMb"] as const) {
    expect(last?.[size], size).toBeLessThanOrEqual((warm?.[size] ?? 0) * 1.2);
  }
});
