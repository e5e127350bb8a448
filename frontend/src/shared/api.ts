/** An answer other than success, with the server's own explanation as its message. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly body: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }
}

type Query = Record<string, string | readonly string[] | null>;

const READ_TIMEOUT_MS = 15_000;

/** The address of `path` on the server, wherever a proxy has mounted it. Empty parameters are left out. */
export function address(path: string, query: Query = {}): URL {
  const root = new URL(document.documentElement.dataset.root ?? "./", location.href);
  const url = new URL(path, root);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) {
      if (value) url.searchParams.append(name, value);
    }
  }
  return url;
}

export function get<T>(path: string, query?: Query): Promise<T> {
  return call(address(path, query), { cache: "no-store", signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
}

export function send<T>(method: "POST" | "PUT" | "DELETE", path: string, json?: unknown): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  return call(address(path), { method, headers, body: JSON.stringify(json) });
}

export function sendFile<T>(method: "POST" | "PUT", path: string, file: File, query?: Query): Promise<T> {
  const headers = { "Content-Type": "application/octet-stream" };
  return call(address(path, query), { method, headers, body: file });
}

async function call<T>(url: URL, request: RequestInit): Promise<T> {
  const response = await fetch(url, request);
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const body = isJson ? await response.json() : {};
  // 422 is a partial success: its body lists what was refused beside what was stored.
  if (response.ok || (response.status === 422 && "rejected" in body)) return body;
  throw new Problem(response.status, body.detail ?? body.title ?? `HTTP ${response.status}`, body);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
