import { get } from "../shared/api";
import { parseMoney } from "../shared/money";
import { format } from "../shared/preferences";
import { type Column, Table } from "../shared/Table";
import { Failure, Section } from "./parts";
import { REFRESH_MS, useLoaded } from "./requests";
import { words } from "./words";

export interface Refusal {
  readonly line: number | null;
  readonly order_id: string | null;
  readonly field: string | null;
  readonly message: string;
}

interface LateEvent {
  readonly order_id: string | null;
  readonly type: string;
  readonly timestamp: string;
  readonly received_at: string;
  readonly amount: string | null;
}

export function refusalColumns(): Column<Refusal>[] {
  const t = words.value.columns;
  return [
    { title: t.line, cell: (row) => row.line },
    { title: t.order, kind: "text", cell: (row) => row.order_id },
    { title: t.field, cell: (row) => <code>{row.field}</code> },
    { title: t.cause, kind: "text", cell: (row) => row.message },
  ];
}

export function Events() {
  const refused = useLoaded(() => get<{ rejected: (Refusal & { received_at: string })[] }>("api/rejected"), REFRESH_MS);
  const late = useLoaded(() => get<{ late: LateEvent[] }>("api/late"), REFRESH_MS);
  const { events: t, columns } = words.value;
  const f = format.value;
  const received = { title: columns.received, cell: (row: { received_at: string }) => f.moment(row.received_at) };
  const lateColumns: Column<LateEvent>[] = [
    received,
    { title: columns.placed, cell: (row) => f.moment(row.timestamp) },
    { title: columns.type, cell: (row) => row.type },
    { title: columns.order, kind: "text", cell: (row) => row.order_id },
    { title: columns.amount, kind: "number", cell: (row) => row.amount && f.money(parseMoney(row.amount)) },
  ];
  return (
    <>
      <Section title={t.refused}>
        <Failure of={refused} />
        {refused.value && (
          <Table
            label={t.refused}
            columns={[received, ...refusalColumns()]}
            rows={refused.value.rejected}
            empty={t.noneRefused}
          />
        )}
      </Section>
      <Section title={t.late} note={t.lateNote}>
        <Failure of={late} />
        {late.value && <Table label={t.late} columns={lateColumns} rows={late.value.late} empty={t.noneLate} />}
      </Section>
    </>
  );
}
