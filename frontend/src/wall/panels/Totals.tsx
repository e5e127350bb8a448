import type { FigureName } from "../days/compare";
import type { Today } from "../feed/dashboard";
import { Changes } from "../figures/Changes";
import { Amount, Count } from "../figures/Figure";
import { Term } from "../figures/Term";

const NAMES: readonly FigureName[] = ["orders", "average_order", "buyers", "refunds", "net"];

export function Totals({ today }: { today: Today }) {
  return (
    <div class="card totals">
      {NAMES.map((name) => (
        <Total key={name} name={name} today={today} />
      ))}
    </div>
  );
}

function Total({ name, today }: { name: FigureName; today: Today }) {
  const value = today[name];
  return (
    <section>
      <h2>
        <Term name={name} />
      </h2>
      <p data-figure={name}>
        {typeof value === "number" ? (
          <Count value={value} />
        ) : (
          <Amount value={value} rounded={name === "average_order"} />
        )}
      </p>
      <Changes name={name} today={today} />
    </section>
  );
}
