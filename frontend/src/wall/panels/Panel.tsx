import type { ComponentChildren } from "preact";
import { Term } from "../figures/Term";
import { type TermName, words } from "../words";

interface PanelProps {
  name: TermName;
  /** Shown opposite the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, aside, children }: PanelProps) {
  return (
    <section class={`card panel ${name}`} aria-label={words.value.terms[name][0]}>
      <header>
        <h2>
          <Term name={name} />
        </h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
