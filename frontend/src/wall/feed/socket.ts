import type { Dashboard } from "./dashboard";
import { advance, type Message, type Position } from "./stream";

/** The server speaks every second, so a silence this long means that the line is dead, open or not. */
const SILENCE_MS = 6000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;

export interface SocketListener {
  /** `first` marks the first message of a connection. */
  received(dashboard: Dashboard, first: boolean): void;
  /** `failures` counts the connections lost since the last message. */
  lost(how: "silent" | "closed", failures: number): void;
}

/** Follows the dashboard, reconnecting for as long as it takes. Returns the way to stop. */
export function followSocket(url: URL, listener: SocketListener): () => void {
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout>;
  let failures = 0;

  function after(delayMs: number, action: () => void) {
    clearTimeout(timer);
    timer = setTimeout(action, delayMs);
  }

  function connect() {
    let position: Position | null = null;
    socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onclose = () => reconnect("closed");
    socket.onmessage = (event) => {
      const first = position === null;
      try {
        position = advance(position, JSON.parse(event.data) as Message);
      } catch {
        return reconnect("closed");
      }
      failures = 0;
      after(SILENCE_MS, () => reconnect("silent"));
      listener.received(position.dashboard, first);
    };
    after(SILENCE_MS, () => reconnect("silent"));
  }

  function reconnect(how: "silent" | "closed") {
    stop();
    const pauseMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    // Spread out, so that a restarted server does not meet all its viewers at once.
    after(pauseMs * (0.5 + Math.random() / 2), connect);
    listener.lost(how, failures);
  }

  // Closing a dead line can take minutes, so the socket is disowned and not waited for.
  function stop() {
    clearTimeout(timer);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  }

  connect();
  return stop;
}
