import { signal } from "@preact/signals";
import { get, Problem } from "./api";

export type Role = "view" | "admin";

/** What the cookie allows: `unknown` until the server has answered, `none` when it wants a token. */
export const role = signal<Role | "none" | "unknown">("unknown");

/** Asks the server about the cookie, and tells whether the server answered at all. */
export async function checkSession(): Promise<boolean> {
  try {
    role.value = (await get<{ role: Role }>("api/session")).role;
    return true;
  } catch (error) {
    if (!isTurnedAway(error)) return false;
    role.value = "none";
    return true;
  }
}

export function isTurnedAway(error: unknown): error is Problem {
  return error instanceof Problem && (error.status === 401 || error.status === 403);
}
