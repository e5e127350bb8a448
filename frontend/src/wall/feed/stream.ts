import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import type { Dashboard } from "./dashboard";

export type Message =
  | { readonly type: "snapshot"; readonly seq: number; readonly dashboard: Dashboard }
  | { readonly type: "patch"; readonly seq: number; readonly patch: JSONPatchDocument };

export interface Position {
  readonly seq: number;
  readonly dashboard: Dashboard;
}

/** Throws when a patch does not follow the message before it: applying it would show wrong figures. */
export function advance(position: Position | null, message: Message): Position {
  if (message.type === "snapshot") return { seq: message.seq, dashboard: message.dashboard };
  if (position?.seq !== message.seq - 1) throw new Error(`patch ${message.seq} does not follow ${position?.seq}`);
  return { seq: message.seq, dashboard: immutableJSONPatch(position.dashboard, message.patch) };
}
