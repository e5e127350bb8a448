import type { ComponentChildren } from "preact";
import type { TermName } from "../words";
import { Term } from "./Term";

/** One named figure in a `<dl>`. */
export function Fact({ name, children }: { name: TermName; children: ComponentChildren }) {
  return (
    <div class="fact">
      <dt>
        <Term name={name} />
      </dt>
      <dd data-figure={name}>{children}</dd>
    </div>
  );
}
