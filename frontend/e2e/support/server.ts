import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { end, freePort, TALLYBOARD } from "./programs";

export const TOKENS = {
  view: "view-token-for-browser-tests",
  ingest: "ingest-token-for-browser-tests",
  admin: "admin-token-for-browser-tests",
};

export interface ServerOptions {
  zone?: string;
  currency?: string;
  env?: Record<string, string>;
}

/** A zone in which it is now about noon, so that no live test meets midnight. */
function noonZone(): string {
  const hoursWest = new Date().getUTCHours() - 12;
  return `Etc/GMT${hoursWest < 0 ? "" : "+"}${hoursWest}`;
}

/** A real server, started as a user starts it, on a free port and an empty data directory. */
export class Server {
  private data = "";
  private process: ChildProcess | undefined;
  private orders = 0;
  port = 0;

  constructor(private readonly options: ServerOptions = {}) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}/`;
  }

  get pid(): number | undefined {
    return this.process?.pid;
  }

  async start(env: Record<string, string> = {}): Promise<void> {
    this.data ||= mkdtempSync(join(tmpdir(), "tallyboard-e2e-"));
    this.port ||= await freePort();
    const { zone = noonZone(), currency = "USD" } = this.options;
    const args = ["serve", "--port", String(this.port), "--data", this.data, "--zone", zone, "--currency", currency];
    const child = spawn(TALLYBOARD, args, {
      env: {
        ...process.env,
        TALLYBOARD_VIEW_TOKEN: TOKENS.view,
        TALLYBOARD_INGEST_TOKEN: TOKENS.ingest,
        TALLYBOARD_ADMIN_TOKEN: TOKENS.admin,
        ...this.options.env,
        ...env,
      },
    });
    this.process = child;
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
      });
    }
    while (!(await this.isReady())) {
      if (child.exitCode !== null) throw new Error(`The server did not start:\n${output}`);
      await sleep(100);
    }
  }

  kill(): Promise<void> {
    return end(this.process, "SIGKILL");
  }

  async discard(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }

  /** A call with the admin token. */
  call(method: string, path: string, json?: unknown): Promise<Response> {
    const headers = { Authorization: `Bearer ${TOKENS.admin}`, "Content-Type": "application/json" };
    return fetch(this.url + path, { method, headers, body: JSON.stringify(json) });
  }

  async json<T>(method: string, path: string, json?: unknown): Promise<T> {
    const response = await this.call(method, path, json);
    const body = await response.text();
    if (!response.ok) expect(response.status, body).toBe(200);
    return JSON.parse(body || "null");
  }

  /** Sends events. Each is an order placed now under a new id, unless it says otherwise. */
  async send(...events: object[]): Promise<void> {
    const whole = events.map((event) => ({ order_id: `order-${++this.orders}`, timestamp: "now", ...event }));
    await this.json("POST", "api/orders", whole);
  }

  private async isReady(): Promise<boolean> {
    const response = await fetch(`${this.url}q/health/ready`).catch(() => null);
    return response?.ok ?? false;
  }
}
