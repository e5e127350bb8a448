import { useState } from "preact/hooks";
import { Problem, sendFile } from "../shared/api";
import { parseMoney } from "../shared/money";
import { format } from "../shared/preferences";
import { type Column, Table } from "../shared/Table";
import { type Refusal, refusalColumns } from "./Events";
import { Failure, FileField, Form, Section } from "./parts";
import { useAction } from "./requests";
import { NO_OPTIONS, type Options, toQuery, UploadOptions } from "./UploadOptions";
import { words } from "./words";

interface Sums {
  readonly gmv: string;
  readonly refunds: string;
  readonly net: string;
  readonly orders: number;
}

interface Report extends Sums {
  readonly days: readonly (Sums & { day: string })[];
  readonly mapping: Readonly<Record<string, string>>;
  readonly columns: readonly string[];
  readonly notes: readonly string[];
  readonly rejected: readonly Refusal[];
  /** How many more rows were refused than are listed. */
  readonly unlisted?: number;
  /** These two are there once the file is stored. */
  readonly accepted?: number;
  readonly duplicates?: number;
  /** A cluster takes the events first, and finds the duplicates among them afterwards. */
  readonly queued?: boolean;
}

export function Upload() {
  const [file, setFile] = useState<File | null>(null);
  const [options, setOptions] = useState(NO_OPTIONS);
  const [columns, setColumns] = useState<readonly string[]>([]);
  const reading = useAction<{ report: Report; options: Options; stored: boolean }>();
  const t = words.value.upload;

  function read(file: File, options: Options, stored: boolean) {
    reading.run(async () => {
      try {
        const query = { ...toQuery(options), name: file.name, dry_run: String(!stored) };
        const report = await sendFile<Report>("POST", "api/imports", file, query);
        setColumns(report.columns);
        return { report, options, stored };
      } catch (error) {
        // A file that cannot be settled still names its columns, so that the admin can choose among them.
        if (error instanceof Problem && Array.isArray(error.body.columns)) setColumns(error.body.columns);
        throw error;
      }
    });
  }

  function choose(chosen: File) {
    setFile(chosen);
    setOptions(NO_OPTIONS);
    setColumns([]);
    reading.reset();
    read(chosen, NO_OPTIONS, false);
  }

  // What is imported must be what was previewed, so a changed option takes the totals and the button away.
  const current = reading.value?.options === options && reading.failure === null ? reading.value : null;

  return (
    <>
      <FileField label={file?.name ?? t.choose} hint={t.formats} onChoose={choose} />
      {file && (
        <Section title={t.mapping}>
          <Form onSubmit={() => read(file, options, false)}>
            <UploadOptions
              columns={columns}
              guessed={reading.value?.report.mapping ?? {}}
              options={options}
              onChange={setOptions}
            />
            <Failure of={reading} />
            <div class="actions">
              <button type="submit" class={current ? "button" : "button primary"}>
                {t.preview}
              </button>
              <span role="status">{reading.busy && words.value.working}</span>
            </div>
          </Form>
        </Section>
      )}
      {file && current && (
        <Section title={t.preview}>
          <Summary report={current.report} />
          <div class="actions">
            <button
              type="button"
              class="button primary"
              disabled={reading.busy || current.stored}
              onClick={() => read(file, options, true)}
            >
              {t.store}
            </button>
            <span role="status">{current.stored && <Stored report={current.report} />}</span>
          </div>
        </Section>
      )}
    </>
  );
}

function Stored({ report: { accepted = 0, duplicates = 0, queued } }: { report: Report }) {
  const t = words.value.upload;
  const f = format.value;
  return (
    <span class="success">
      {queued ? t.queued(f.count(accepted)) : t.stored(f.count(accepted), f.count(duplicates))}
    </span>
  );
}

function Summary({ report }: { report: Report }) {
  const { upload: t, columns } = words.value;
  const f = format.value;
  const sums: Column<Sums>[] = [
    { title: columns.gmv, kind: "number", cell: (row) => f.money(parseMoney(row.gmv)) },
    { title: columns.orders, kind: "number", cell: (row) => f.count(row.orders) },
    { title: columns.refunds, kind: "number", cell: (row) => f.money(parseMoney(row.refunds)) },
    { title: columns.net, kind: "number", cell: (row) => f.money(parseMoney(row.net)) },
  ];
  const day = { title: columns.day, cell: (row: { day: string }) => f.day(row.day, "medium") };
  return (
    <>
      <dl class="sums">
        {sums.map(({ title, cell }) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{cell(report)}</dd>
          </div>
        ))}
      </dl>
      {report.notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      <Table label={t.days} columns={[day, ...sums]} rows={report.days} empty={t.noDays} />
      {report.rejected.length > 0 && (
        <>
          <h4 class="failure">
            {t.refusedRows} ({f.count(report.rejected.length + (report.unlisted ?? 0))})
          </h4>
          <Table label={t.refusedRows} columns={refusalColumns()} rows={report.rejected} empty="" />
        </>
      )}
    </>
  );
}
