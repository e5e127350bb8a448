export interface LegendEntry {
  readonly name: string;
  /** The name of a colour in the theme. */
  readonly colour: string;
  readonly mark: "line" | "dashed" | "dotted" | "block" | "outline";
}

export function Mark({ colour, mark }: Omit<LegendEntry, "name">) {
  return <i class={`mark ${mark}`} style={{ color: `var(--${colour})` }} />;
}

export function Legend({ entries }: { entries: readonly LegendEntry[] }) {
  return (
    <ul class="legend">
      {entries.map(({ name, colour, mark }) => (
        <li key={name}>
          <Mark colour={colour} mark={mark} />
          <bdi>{name}</bdi>
        </li>
      ))}
    </ul>
  );
}
