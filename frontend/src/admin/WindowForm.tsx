import { useState } from "preact/hooks";
import { send } from "../shared/api";
import { type Definition, type Result, windowPath } from "../windows/definition";
import { Results } from "../windows/Results";
import { type Draft, KEYS, type Key, toDefinition, type WindowType } from "./draft";
import { Choice, Failure, Form, SaveRow, Section, TextField } from "./parts";
import { useAction } from "./requests";
import { words } from "./words";

const EXAMPLES: Partial<Record<Key, string>> = { size: "5m", slide: "1m", gap: "5m", count: "100", measure: "amount" };
const MORE_EXAMPLE = '{"filter": {"amount": {"gt": 100}}, "allowed_lateness": "1m"}';

interface Props {
  start: Draft;
  /** The names of the live windows. */
  taken: readonly string[];
  onSaved: () => void;
}

export function WindowForm({ start, taken, onSaved }: Props) {
  const [draft, setDraft] = useState(start);
  const [ownName, setOwnName] = useState(start.name);
  const saving = useAction();
  const preview = useAction<{ definition: Definition; results: Result[] }>();
  const { windows: t, columns } = words.value;

  function edit(change: Partial<Draft>) {
    setDraft({ ...draft, ...change });
    saving.reset();
  }

  function definition(): Definition {
    const defined = toDefinition(draft);
    if (defined === null) throw new Error(t.notJson);
    return defined;
  }

  function showPreview() {
    saving.reset();
    preview.run(async () => {
      const { results } = await send<{ results: Result[] }>("POST", "api/windows/preview", definition());
      return { definition: definition(), results };
    });
  }

  function save() {
    const name = draft.name.trim();
    if (name !== ownName && taken.includes(name) && !confirm(t.confirmReplace(name))) return;
    if (preview.failure !== null) preview.reset();
    saving.run(async () => {
      await send("PUT", windowPath(name), definition());
      setOwnName(name);
      onSaved();
      return name;
    });
  }

  return (
    <>
      <Section title={t.define}>
        <Form onSubmit={save}>
          <div class="fields">
            <TextField label={columns.name} required value={draft.name} onChange={(name) => edit({ name })} />
            <Choice
              label={columns.type}
              options={Object.entries(t.types)}
              value={draft.type}
              onChange={(type) => edit({ type: type as WindowType })}
            />
            {KEYS[draft.type].map((key) => (
              <TextField
                key={key}
                label={t.keys[key]}
                placeholder={EXAMPLES[key]}
                value={draft.fields[key] ?? ""}
                onChange={(text) => edit({ fields: { ...draft.fields, [key]: text } })}
              />
            ))}
            <Choice
              label={t.show}
              options={Object.entries(t.displays)}
              value={draft.display}
              onChange={(display) => edit({ display: display as Draft["display"] })}
            />
          </div>
          <TextField label={t.more} placeholder={MORE_EXAMPLE} value={draft.more} onChange={(more) => edit({ more })} />
          <label class="tick">
            <input type="checkbox" checked={draft.pinned} onChange={() => edit({ pinned: !draft.pinned })} />
            {t.pinned}
          </label>
          <Failure of={preview} />
          <SaveRow saving={saving}>
            <button type="button" class="button" onClick={showPreview}>
              {t.preview}
            </button>
          </SaveRow>
        </Form>
      </Section>
      {preview.value && preview.failure === null && (
        <Section title={t.preview} note={t.previewNote}>
          <div class="preview">
            <Results
              name={t.preview}
              definition={{ ...preview.value.definition, display: draft.display }}
              results={preview.value.results}
              nowMs={Date.now()}
            />
          </div>
        </Section>
      )}
    </>
  );
}
