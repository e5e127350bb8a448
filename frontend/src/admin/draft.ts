import type { Definition } from "../windows/definition";

const SHARED_KEYS = ["group_by", "measure"] as const;

/** The keys that have a field of their own in the form, for each type of window. */
export const KEYS = {
  tumbling: ["size", ...SHARED_KEYS, "top"],
  sliding: ["size", "slide", ...SHARED_KEYS, "top"],
  session: ["gap", ...SHARED_KEYS],
  count: ["count", "count_slide", ...SHARED_KEYS],
} as const;

export type WindowType = keyof typeof KEYS;
export type Key = (typeof KEYS)[WindowType][number];

const WHOLE_NUMBERS: readonly Key[] = ["count", "count_slide", "top"];

/** A definition as the form holds it. */
export interface Draft {
  readonly name: string;
  readonly type: WindowType;
  readonly fields: Readonly<Partial<Record<Key, string>>>;
  /** Every other key, as JSON text, so that editing a window never loses one. */
  readonly more: string;
  readonly display: "chart" | "table";
  readonly pinned: boolean;
}

export const NEW_DRAFT: Draft = {
  name: "",
  type: "tumbling",
  fields: { size: "5m" },
  more: "",
  display: "chart",
  pinned: false,
};

export function toDraft(name: string, { type, display, pinned, ...others }: Definition): Draft {
  const keys: readonly string[] = KEYS[type as WindowType];
  const given = Object.entries(others).filter(([, value]) => value !== null);
  const fields = given.filter(([key]) => keys.includes(key)).map(([key, value]) => [key, String(value)]);
  const more = given.filter(([key]) => !keys.includes(key));
  return {
    name,
    type: type as WindowType,
    fields: Object.fromEntries(fields),
    more: more.length > 0 ? JSON.stringify(Object.fromEntries(more)) : "",
    display: display ?? "chart",
    pinned: pinned ?? false,
  };
}

/** Null when `more` is not a JSON object. Everything else is for the server to judge, and it names the key. */
export function toDefinition({ type, fields, more, display, pinned }: Draft): Definition | null {
  const others = parseObject(more.trim() || "{}");
  if (others === null) return null;
  const entries = KEYS[type].flatMap((key) => {
    const text = fields[key]?.trim();
    if (!text) return [];
    return [[key, WHOLE_NUMBERS.includes(key) && /^\d+$/.test(text) ? Number(text) : text]];
  });
  return { ...others, type, ...Object.fromEntries(entries), display, pinned };
}

function parseObject(json: string): object | null {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}
