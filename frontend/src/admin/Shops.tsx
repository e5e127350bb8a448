import { address, get, send, sendFile } from "../shared/api";
import { CopyButton } from "../shared/CopyButton";
import { format } from "../shared/preferences";
import { type Column, Table } from "../shared/Table";
import { Badge, Failure, FileField, Section } from "./parts";
import { REFRESH_MS, useAction, useLoaded } from "./requests";
import { words } from "./words";

const SHOP_NAMES = { shopify: "Shopify", woocommerce: "WooCommerce" };
const TONES = { counted: "good", queued: "good", duplicate: "plain", ignored: "plain", failed: "bad" } as const;

interface Shop {
  readonly shop: keyof typeof SHOP_NAMES;
  readonly path: string;
  readonly configured: boolean;
  readonly secret_setting: string;
  readonly topics: readonly string[];
}

interface Delivery {
  readonly id: string;
  readonly shop: Shop["shop"];
  readonly topic: string | null;
  readonly received_at: string;
  readonly order_id: string | null;
  readonly outcome: keyof typeof TONES;
  readonly detail: string | null;
}

export function Shops() {
  const shops = useLoaded(() => get<{ shops: Shop[] }>("api/shops"));
  return (
    <>
      <Failure of={shops} />
      {location.protocol !== "https:" && <p class="caution">{words.value.shops.notPublic}</p>}
      <div class="pair">
        {shops.value?.shops.map((shop) => (
          <SetUp key={shop.shop} shop={shop} />
        ))}
      </div>
      <Deliveries />
      <Catalogue />
    </>
  );
}

function SetUp({ shop: { shop, path, configured, secret_setting, topics } }: { shop: Shop }) {
  const t = words.value.shops;
  // Relative to the page's root, so that a proxy's sub-path is part of the address.
  const url = address(path.replace(/^\//, "")).href;
  return (
    <Section title={SHOP_NAMES[shop]}>
      <Badge tone={configured ? "good" : "plain"}>{configured ? t.connected : t.notConnected}</Badge>
      <h4>{t.address}</h4>
      <div class="address">
        <code>{url}</code>
        <CopyButton label={t.copy} text={() => url} />
      </div>
      <h4>{t.topics}</h4>
      <ul class="topics">
        {topics.map((topic) => (
          <li key={topic}>{topic}</li>
        ))}
      </ul>
      <h4>{t.secret}</h4>
      <p class="note">
        {t.secretNote[shop]} <code>{secret_setting}</code>
      </p>
    </Section>
  );
}

function Deliveries() {
  const list = useLoaded(() => get<{ deliveries: Delivery[]; failed: number }>("api/deliveries"), REFRESH_MS);
  const changing = useAction();
  const failed = list.value?.failed ?? 0;
  const { shops: t, columns, remove } = words.value;

  function change(method: "POST" | "DELETE", path: string) {
    changing.run(() => send(method, `api/deliveries/${path}`)).then(list.reload);
  }

  const table: Column<Delivery>[] = [
    { title: columns.received, cell: (row) => format.value.moment(row.received_at) },
    { title: t.shop, cell: (row) => SHOP_NAMES[row.shop] },
    { title: t.topic, cell: (row) => row.topic },
    { title: columns.order, kind: "text", cell: (row) => row.order_id },
    { title: t.outcome, cell: (row) => <Badge tone={TONES[row.outcome]}>{t.outcomes[row.outcome]}</Badge> },
    { title: t.detail, kind: "text", cell: (row) => row.detail },
    {
      title: columns.actions,
      kind: "number",
      cell: (row) =>
        row.outcome === "failed" && (
          <>
            <button type="button" class="button" onClick={() => change("POST", `${row.id}/retry`)}>
              {t.retry}
            </button>
            <button type="button" class="button" onClick={() => confirm(t.confirmRemove) && change("DELETE", row.id)}>
              {remove}
            </button>
          </>
        ),
    },
  ];

  return (
    <Section title={t.deliveries}>
      <Failure of={list} />
      <Failure of={changing} />
      {failed > 1 && (
        <div class="actions">
          <button type="button" class="button" disabled={changing.busy} onClick={() => change("POST", "retry")}>
            {t.retryAll(format.value.count(failed))}
          </button>
        </div>
      )}
      {list.value && <Table label={t.deliveries} columns={table} rows={list.value.deliveries} empty={t.noDeliveries} />}
    </Section>
  );
}

function Catalogue() {
  const stored = useLoaded(async () => (await get<unknown[]>("api/catalogue")).length);
  const uploading = useAction<{ products: number }>();
  const count = uploading.value?.products ?? stored.value;
  const t = words.value.shops;

  function upload(file: File) {
    uploading.run(() => sendFile("PUT", "api/catalogue", file, { name: file.name }));
  }

  return (
    <Section title={t.catalogue}>
      <FileField label={t.catalogueFile} hint={t.catalogueNote} onChoose={upload} />
      <Failure of={stored} />
      <Failure of={uploading} />
      <p role="status">{count !== null && t.products(format.value.count(count))}</p>
    </Section>
  );
}
