import type { ComponentChildren, InputHTMLAttributes } from "preact";
import type { Outcome } from "./requests";
import { words } from "./words";

export function Section({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <h3>{title}</h3>
      {note && <p class="note">{note}</p>}
      {children}
    </section>
  );
}

export function Failure({ of }: { of: Outcome<unknown> }) {
  if (of.failure === null) return null;
  return (
    <p class="failure" role="alert">
      {of.failure}
    </p>
  );
}

export function Form({ onSubmit, children }: { onSubmit: () => void; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return <form onSubmit={submit}>{children}</form>;
}

/** A form's last row: its buttons, and what became of the last save. */
export function SaveRow({ saving, children }: { saving: Outcome<unknown>; children?: ComponentChildren }) {
  const t = words.value;
  return (
    <>
      <Failure of={saving} />
      <div class="actions">
        <button type="submit" class="button primary">
          {t.save}
        </button>
        {children}
        <span class="success" role="status">
          {saving.value !== null && saving.failure === null && !saving.busy && t.saved}
        </span>
      </div>
    </>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

type InputOptions = Pick<InputHTMLAttributes, "required" | "placeholder" | "inputMode">;

export function TextField({
  label,
  onChange,
  type = "text",
  ...input
}: FieldProps & InputOptions & { type?: "text" | "date" | "url" }) {
  return (
    <label class="field">
      {label}
      <input {...input} type={type as "text"} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function Choice({
  label,
  value,
  onChange,
  options,
}: FieldProps & { options: readonly (readonly [value: string, text: string])[] }) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The input covers the whole box, so the browser itself takes a dropped file. */
export function FileField({ label, hint, onChoose }: { label: string; hint: string; onChoose: (file: File) => void }) {
  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    // Cleared, so that choosing the same file after mending it is a change too.
    input.value = "";
    if (file) onChoose(file);
  }
  return (
    <label class="drop">
      <b>{label}</b>
      <span>{hint}</span>
      <input type="file" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

export function Badge({ tone, children }: { tone: "good" | "bad" | "plain"; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
