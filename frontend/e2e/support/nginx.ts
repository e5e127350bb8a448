import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { end, findProgram, freePort, PROJECT_ROOT } from "./programs";

export const NGINX = findProgram("nginx");
export const IDLE_LIMIT_SECONDS = 5;

/** A real nginx, configured by the recipe in the manual. */
export class Nginx {
  private readonly folder = mkdtempSync(join(tmpdir(), "tallyboard-nginx-"));
  private process: ChildProcess | undefined;
  origin = "";

  get url(): string {
    return `${this.origin}/tallyboard/`;
  }

  /** `changes` are further replacements in the recipe's text, for a proxy that is set up differently. */
  async start(serverPort: number, changes: Record<string, string> = {}): Promise<void> {
    const port = await freePort();
    this.origin = `https://127.0.0.1:${port}`;
    const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout site.key -out site.crt";
    execFileSync("openssl", request.split(" "), { cwd: this.folder, stdio: "ignore" });

    const site = recipeWith({
      "listen 443": `listen 127.0.0.1:${port}`,
      "127.0.0.1:8080": `127.0.0.1:${serverPort}`,
      "/etc/ssl/shop.example.com": "site",
      "/var/log/nginx/": "",
      "proxy_read_timeout 60s": `proxy_read_timeout ${IDLE_LIMIT_SECONDS}s`,
      ...changes,
    });
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
    const main = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; error_log error.log; ${temporary.join(" ")}\n${site} }`;
    writeFileSync(join(this.folder, "nginx.conf"), main);

    const args = ["-p", this.folder, "-c", "nginx.conf", "-e", "stderr"];
    this.process = spawn(NGINX ?? "nginx", args, { stdio: "inherit" });
    // Plain HTTP gets a 400 from the TLS port, which is proof enough that it listens.
    await expect(() => fetch(`http://127.0.0.1:${port}/`)).toPass({ timeout: 30_000 });
  }

  accessLog(): string {
    return readFileSync(join(this.folder, "tallyboard.log"), "utf8");
  }

  async discard(): Promise<void> {
    await end(this.process, "SIGTERM");
    rmSync(this.folder, { recursive: true, force: true });
  }
}

function recipeWith(changes: Record<string, string>): string {
  const manual = readFileSync(join(PROJECT_ROOT, "docs/proxy.md"), "utf8");
  let recipe = /```nginx\n(.*?)```/s.exec(manual)?.[1] ?? "";
  for (const [text, replacement] of Object.entries(changes)) {
    expect(recipe).toContain(text);
    recipe = recipe.replaceAll(text, () => replacement);
  }
  return recipe;
}
