import { once } from "node:events";
import { WebSocket } from "ws";
import { advance, type Position } from "../../src/wall/feed/stream";
import { type Server, TOKENS } from "./server";

/** A viewer without a browser. */
export class Viewer {
  private position: Position | null = null;
  bytes = 0;

  private constructor(readonly socket: WebSocket) {
    socket.on("message", (text) => {
      this.bytes += (text as Buffer).length;
      this.position = advance(this.position, JSON.parse(String(text)));
    });
  }

  static async join(server: Server): Promise<Viewer> {
    const headers = { Authorization: `Bearer ${TOKENS.view}` };
    const url = `ws://127.0.0.1:${server.port}/ws/dashboard`;
    const viewer = new Viewer(new WebSocket(url, { headers, perMessageDeflate: false }));
    await once(viewer.socket, "message");
    return viewer;
  }

  get orders(): number | undefined {
    return this.position?.dashboard.today.orders;
  }
}

/** A hundred viewers that read, and one that never does. */
export async function crowd(server: Server) {
  const stuck = await Viewer.join(server);
  stuck.socket.pause();
  const readers = await Promise.all(Array.from({ length: 100 }, () => Viewer.join(server)));
  function leave() {
    for (const viewer of [stuck, ...readers]) viewer.socket.terminate();
  }
  return { stuck, readers, leave };
}
