import { connect, createServer, type Socket } from "node:net";
import { listen } from "./programs";

/** `refuse` answers 502, as a proxy without its server does. `swallow` keeps lines open and carries nothing. */
type Mode = "pass" | "refuse" | "swallow";

const BAD_GATEWAY = "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

/** A network between the browser and a test's server that can be made to fail. */
export class Relay {
  private readonly listener = createServer((browser) => this.accept(browser));
  private readonly sockets = new Set<Socket>();
  private mode: Mode = "pass";
  url = "";

  constructor(private readonly serverPort: number) {}

  async start(): Promise<void> {
    this.url = `http://127.0.0.1:${await listen(this.listener)}/`;
  }

  /** Lines that were swallowed stay dead afterwards, as they do behind a firewall that has forgotten them. */
  set(mode: Mode): void {
    this.mode = mode;
    for (const socket of this.sockets) {
      if (mode === "refuse") socket.destroy();
      if (mode === "swallow") socket.unpipe().resume();
    }
  }

  stop(): void {
    this.set("refuse");
    this.listener.close();
  }

  private accept(browser: Socket): void {
    this.track(browser);
    if (this.mode === "refuse") browser.once("data", () => browser.end(BAD_GATEWAY));
    if (this.mode === "swallow") browser.resume();
    if (this.mode === "pass") browser.pipe(this.track(connect(this.serverPort, "127.0.0.1"))).pipe(browser);
  }

  private track(socket: Socket): Socket {
    this.sockets.add(socket);
    return socket.on("error", () => socket.destroy()).on("close", () => this.sockets.delete(socket));
  }
}
