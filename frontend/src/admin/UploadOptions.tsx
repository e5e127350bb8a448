import { format } from "../shared/preferences";
import { Choice, TextField } from "./parts";
import { words } from "./words";

const FIELDS = [
  "order_id",
  "timestamp",
  "amount",
  "quantity",
  "unit_price",
  "order_total",
  "refund",
  "user_id",
  "category",
  "product",
  "currency",
];

/** The reader's options. An empty one is left to the reader. */
export interface Options {
  readonly map: Readonly<Record<string, string>>;
  /** A second column to join to the timestamp's. */
  readonly time: string;
  readonly date_order: string;
  readonly decimal: string;
  readonly encoding: string;
  readonly sheet: string;
  readonly zone: string;
  readonly currency: string;
  readonly where: string;
}

export const NO_OPTIONS: Options = {
  map: {},
  time: "",
  date_order: "",
  decimal: "",
  encoding: "",
  sheet: "",
  zone: "",
  currency: "",
  where: "",
};

export function toQuery({ map, time, ...rest }: Options) {
  const chosen = Object.entries(map).filter(([, column]) => column !== "");
  const joined = (field: string) => (field === "timestamp" && time ? `+${time}` : "");
  return { ...rest, map: chosen.map(([field, column]) => `${field}=${column}${joined(field)}`) };
}

interface Props {
  columns: readonly string[];
  /** What the reader used last time. */
  guessed: Readonly<Record<string, string>>;
  options: Options;
  onChange: (options: Options) => void;
}

export function UploadOptions({ columns, guessed, options, onChange }: Props) {
  const t = words.value.upload;
  const shop = format.value.settings;
  const named = columns.filter(Boolean).map((column) => [column, column] as const);
  const bind = (key: Exclude<keyof Options, "map">) => ({
    value: options[key],
    onChange: (value: string) => onChange({ ...options, [key]: value }),
  });
  const automatic = (field: string) => (guessed[field] && !options.map[field] ? `${guessed[field]} ✓` : "–");

  return (
    <>
      <div class="fields">
        {FIELDS.map((field) => (
          <Choice
            key={field}
            label={field}
            value={options.map[field] ?? ""}
            options={[["", automatic(field)], ...named]}
            onChange={(column) => onChange({ ...options, map: { ...options.map, [field]: column } })}
          />
        ))}
        {options.map.timestamp && <Choice label={t.timeColumn} options={[["", "–"], ...named]} {...bind("time")} />}
      </div>
      <h4>{t.options}</h4>
      <div class="fields">
        <Choice
          label={t.dateOrder}
          options={[
            ["", t.automatic],
            ["mdy", t.monthFirst],
            ["dmy", t.dayFirst],
            ["ymd", t.yearFirst],
          ]}
          {...bind("date_order")}
        />
        <Choice
          label={t.decimal}
          options={[
            ["", t.automatic],
            ["point", "1,234.50"],
            ["comma", "1.234,50"],
          ]}
          {...bind("decimal")}
        />
        <TextField label={t.encoding} placeholder="UTF-8" {...bind("encoding")} />
        <TextField label={t.sheet} {...bind("sheet")} />
        <TextField label={t.zone} placeholder={shop.zone} {...bind("zone")} />
        <TextField label={t.currency} placeholder={shop.currency} {...bind("currency")} />
        <TextField label={t.where} placeholder="Status=paid" {...bind("where")} />
      </div>
    </>
  );
}
