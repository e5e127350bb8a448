import { address } from "../../shared/api";
import { CopyButton } from "../../shared/CopyButton";
import { words } from "../words";

const ORDER = { order_id: "1001", timestamp: "now", category: "Food", product: "Tea", amount: "12.60" };

/** What a shop with no events shows in place of a wall of zeros. */
export function FirstOrder() {
  const t = words.value.firstOrder;
  const command = [
    `curl ${address("api/orders")}`,
    `-H "Authorization: Bearer $INGEST_TOKEN"`,
    `-H "Content-Type: application/json"`,
    `-d '${JSON.stringify(ORDER)}'`,
  ].join(" \\\n  ");
  return (
    <main class="card first-order">
      <h2>{t.title}</h2>
      <p>
        {t.send} {t.token}
      </p>
      <pre>{command}</pre>
      <div>
        <CopyButton label={t.copy} text={() => command} />
        <a class="button" href="admin/#upload">
          {t.upload}
        </a>
        <a class="button" href="admin/#shops">
          {t.connect}
        </a>
      </div>
    </main>
  );
}
