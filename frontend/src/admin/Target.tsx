import { useState } from "preact/hooks";
import { get, send } from "../shared/api";
import { format } from "../shared/preferences";
import { Failure, Form, SaveRow, Section, TextField } from "./parts";
import { useAction, useLoaded } from "./requests";
import { words } from "./words";

interface Targets {
  readonly default: string | null;
  readonly days: Readonly<Record<string, string>>;
}

type DayTarget = readonly [day: string, amount: string];

export function Target() {
  const targets = useLoaded(() => get<Targets>("api/target"));
  const webhook = useLoaded(() => get<{ url: string | null }>("api/alerts/webhook"));
  const t = words.value.target;
  return (
    <>
      <Section title={t.title}>
        <Failure of={targets} />
        {targets.value && <TargetForm stored={targets.value} />}
      </Section>
      <Section title={t.webhook} note={t.webhookNote}>
        <Failure of={webhook} />
        {webhook.value && <WebhookForm stored={webhook.value.url} />}
      </Section>
    </>
  );
}

function TargetForm({ stored }: { stored: Targets }) {
  const [form, setForm] = useState({
    usual: stored.default ?? "",
    days: Object.entries(stored.days) as readonly DayTarget[],
  });
  const saving = useAction();
  const { target: t, columns, remove } = words.value;
  const { currency } = format.value.settings;
  const { usual, days } = form;

  function edit(change: Partial<typeof form>) {
    setForm({ ...form, ...change });
    saving.reset();
  }

  async function save() {
    const repeated = days.find(([day], position) => days.findIndex(([other]) => other === day) !== position);
    if (repeated) throw new Error(t.twice(repeated[0]));
    return send("PUT", "api/target", { default: usual.trim() || null, days: Object.fromEntries(days) });
  }

  return (
    <Form onSubmit={() => saving.run(save)}>
      <div class="fields">
        <TextField
          label={`${t.everyDay} (${currency})`}
          inputMode="decimal"
          value={usual}
          onChange={(usual) => edit({ usual })}
        />
      </div>
      {days.map(([day, amount], row) => (
        <div key={row} class="fields">
          <TextField
            label={columns.day}
            type="date"
            required
            value={day}
            onChange={(to) => edit({ days: days.with(row, [to, amount]) })}
          />
          <TextField
            label={`${columns.amount} (${currency})`}
            inputMode="decimal"
            required
            value={amount}
            onChange={(to) => edit({ days: days.with(row, [day, to]) })}
          />
          <button type="button" class="button" onClick={() => edit({ days: days.toSpliced(row, 1) })}>
            {remove}
          </button>
        </div>
      ))}
      <SaveRow saving={saving}>
        <button type="button" class="button" onClick={() => edit({ days: [...days, ["", ""]] })}>
          {t.addDay}
        </button>
      </SaveRow>
    </Form>
  );
}

function WebhookForm({ stored }: { stored: string | null }) {
  const [url, setUrl] = useState(stored ?? "");
  const saving = useAction();

  function edit(to: string) {
    setUrl(to);
    saving.reset();
  }

  return (
    <Form onSubmit={() => saving.run(() => send("PUT", "api/alerts/webhook", { url: url.trim() || null }))}>
      <TextField label={words.value.target.address} type="url" placeholder="https://" value={url} onChange={edit} />
      <SaveRow saving={saving} />
    </Form>
  );
}
