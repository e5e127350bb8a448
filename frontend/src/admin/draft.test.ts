import { expect, test } from "vitest";
import { NEW_DRAFT, toDefinition, toDraft } from "./draft";

test("editing a window keeps the keys that the form has no field for", () => {
  const definition = {
    type: "sliding",
    size: "PT1H",
    slide: "PT5M",
    top: 3,
    filter: { amount: { gt: 100 } },
    late: "drop",
    display: "table",
    pinned: true,
  } as const;
  expect(toDefinition(toDraft("regions", definition))).toEqual(definition);
});

test("fields of another type of window are left behind", () => {
  const draft = { ...NEW_DRAFT, type: "count", fields: { size: "5m", top: "3", count: " 100 " } } as const;
  expect(toDefinition(draft)).toEqual({ type: "count", count: 100, display: "chart", pinned: false });
});

test.each(["{", "[]", "null", "3"])("other keys of %s are no definition", (more) => {
  expect(toDefinition({ ...NEW_DRAFT, more })).toBeNull();
});
