import { useState } from "preact/hooks";
import { send } from "../shared/api";
import { type Column, Table } from "../shared/Table";
import { type LiveWindow, listWindows, windowPath } from "../windows/definition";
import { NEW_DRAFT, toDraft } from "./draft";
import { Badge, Failure, Section } from "./parts";
import { REFRESH_MS, useAction, useLoaded } from "./requests";
import { WindowForm } from "./WindowForm";
import { words } from "./words";

const TONES = { running: "good", filling: "plain", stopped: "bad" } as const;

export function Windows() {
  const windows = useLoaded(listWindows, REFRESH_MS);
  const changing = useAction();
  const [editing, setEditing] = useState(NEW_DRAFT);
  const { windows: t, columns, remove } = words.value;

  function change(request: () => Promise<unknown>) {
    changing.run(request).then(windows.reload);
  }

  function togglePin({ name, definition }: LiveWindow) {
    change(() => send("PUT", windowPath(name), { ...definition, pinned: !definition.pinned }));
  }

  function removeWindow({ name }: LiveWindow) {
    if (confirm(t.confirmRemove(name))) change(() => send("DELETE", windowPath(name)));
  }

  const table: Column<LiveWindow>[] = [
    { title: columns.name, kind: "text", cell: ({ name }) => <b>{name}</b> },
    { title: t.definition, kind: "text", cell: (window) => <Description window={window} /> },
    { title: columns.state, cell: ({ state }) => <Badge tone={TONES[state]}>{t.states[state]}</Badge> },
    {
      title: columns.actions,
      kind: "number",
      cell: (window) => (
        <>
          <button type="button" class="button" onClick={() => togglePin(window)}>
            {window.definition.pinned ? t.unpin : t.pin}
          </button>
          <button type="button" class="button" onClick={() => setEditing(toDraft(window.name, window.definition))}>
            {t.edit}
          </button>
          <button type="button" class="button" onClick={() => removeWindow(window)}>
            {remove}
          </button>
        </>
      ),
    },
  ];

  return (
    <>
      <Section title={t.defined}>
        <Failure of={windows} />
        <Failure of={changing} />
        {windows.value && <Table label={t.defined} columns={table} rows={windows.value} empty={t.none} />}
      </Section>
      <WindowForm
        key={JSON.stringify(editing)}
        start={editing}
        taken={windows.value?.map(({ name }) => name) ?? []}
        onSaved={windows.reload}
      />
    </>
  );
}

function Description({ window: { name, definition, problem } }: { window: LiveWindow }) {
  const { type, fields } = toDraft(name, definition);
  const t = words.value.windows;
  const settings = Object.entries(fields).map(([key, value]) => `${t.keys[key as keyof typeof fields]} ${value}`);
  return (
    <>
      {[t.types[type], ...settings].join(" · ")}
      {problem && <p class="failure">{problem}</p>}
    </>
  );
}
