import { createHmac } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { PROJECT_ROOT } from "./support/programs";
import { TOKENS } from "./support/server";
import {
  button,
  expectAccessible,
  figure,
  openAdmin,
  openWall,
  overflow,
  panel,
  serverForAll,
  test,
} from "./support/test";

const SHOP_SECRET = "secret-for-browser-tests";
const RETAIL = join(PROJECT_ROOT, "../shared/data/online-retail-2010-12-01.csv");

const server = serverForAll({ currency: "GBP", env: { TALLYBOARD_SHOPIFY_SECRET: SHOP_SECRET } });

function csv(name: string, ...lines: string[]) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(lines.join("\n")) };
}

function sums(page: Page) {
  return panel(page, "Preview").getByRole("definition");
}

test("the view token does not open the admin pages", async ({ page }) => {
  await openWall(page, server);
  await expect(page.getByRole("link", { name: "Admin pages" })).toBeHidden();
  await page.goto(`${server.url}admin`);
  await page.getByLabel("Token").fill(TOKENS.admin);
  await button(page, "Sign in").click();
  await expect(page.getByRole("heading", { name: "Upload" })).toBeVisible();
});

test("a file is previewed, settled by the admin, and only then stored, once", async ({ page }) => {
  const file = csv(
    "orders.csv",
    "Order ID,Date,Amount",
    "u1,01/02/2020 12:00,17.08",
    "u2,01/02/2020 12:05,19.99",
    "u3,03/02/2020 12:00,lots",
  );
  const storedOrders = async () =>
    (await server.json<{ orders: number }>("GET", "api/summary?from=2020-01-01&to=2020-12-31")).orders;
  await openAdmin(page, server, "upload");
  await page.getByLabel("Order file").setInputFiles(file);
  await expect(page.getByRole("alert")).toContainText(/date.order/);

  await page.getByLabel("Date order").selectOption("Day first");
  await button(page, "Preview").click();
  await expect(sums(page)).toHaveText(["£37.07", "2", "£0.00", "£37.07"]);
  await expect(page.getByRole("table", { name: "Totals by day" })).toContainText("Feb 1, 2020");
  await expect(page.getByRole("table", { name: "Refused rows" })).toContainText("lots");
  await expectAccessible(page);
  expect(await storedOrders()).toBe(0);

  await button(page, "Import").click();
  await expect(page.getByText("Stored 2 events. 0 were there already.")).toBeVisible();
  await button(page, "Preview").click();
  await button(page, "Import").click();
  await expect(page.getByText("Stored 0 events. 2 were there already.")).toBeVisible();
  expect(await storedOrders()).toBe(2);
});

test("a number that can be read two ways is settled on the page", async ({ page }) => {
  await openAdmin(page, server, "upload");
  await page
    .getByLabel("Order file")
    .setInputFiles(csv("marks.csv", "Order ID;Date;Amount", "m1;2019-05-01 12:00;1,250"));
  await page.getByLabel("Decimal mark").selectOption("1.234,50");
  await button(page, "Preview").click();
  await expect(sums(page).first()).toHaveText("£1.25");
  await page.getByLabel("Decimal mark").selectOption("1,234.50");
  await button(page, "Preview").click();
  await expect(sums(page).first()).toHaveText("£1,250.00");
});

test("a real shop's day, uploaded, is on the wall in full", async ({ page }) => {
  test.skip(!existsSync(RETAIL), "the Online Retail sample is not beside the checkout");
  await openAdmin(page, server, "upload");
  await page.getByLabel("Order file").setInputFiles(RETAIL);
  await page.getByRole("combobox", { name: "category" }).selectOption("Country");
  await button(page, "Preview").click();
  await expect(sums(page)).toHaveText(["£58,960.79", "137", "£325.23", "£58,635.56"]);
  await button(page, "Import").click();
  await expect(page.getByText(/^Stored/)).toBeVisible();

  const { end } = await server.json<{ end: string }>("GET", "api/days/2010-12-01");
  await page.goto(`${server.url}?at=${new Date(Date.parse(end) - 60_000).toISOString()}`);
  await expect(figure(page, "gmv")).toHaveText("£58,960.79");
  await expect(figure(page, "orders")).toHaveText("137");
  await expect(figure(page, "refunds")).toHaveText("£325.23");
});

test("refused and late events are listed with their causes", async ({ page }) => {
  await server.send({ order_id: "straggler", timestamp: Date.now() - 600_000, amount: "4.56" });
  await server.call("POST", "api/orders", { order_id: "<i>minus</i>", timestamp: "now", amount: -1 });
  await openAdmin(page, server, "events");
  await expect(page.getByRole("row", { name: "<i>minus</i>" })).toContainText("must not be negative");
  await expect(page.getByRole("row", { name: "straggler" })).toContainText("£4.56");
  await expectAccessible(page);
});

test("a target reaches the wall, a bad one is explained, and the webhook is kept", async ({ page }) => {
  await server.send({ amount: 1 });
  await openAdmin(page, server, "target");
  const targets = panel(page, "GMV target");
  await page.getByLabel("Every day").fill("plenty");
  await button(targets, "Save").click();
  await expect(targets.getByRole("alert")).toContainText("default");

  await page.getByLabel("Every day").fill("5000");
  await button(targets, "Add a day with its own target").click();
  await targets.getByLabel("Day", { exact: true }).fill("2020-11-11");
  await targets.getByLabel("Amount").fill("90000.50");
  await page.keyboard.press("Enter");
  await expect(targets.getByRole("status")).toHaveText("Saved");
  expect(await server.json("GET", "api/target")).toEqual({ default: "5000.00", days: { "2020-11-11": "90000.50" } });

  const hook = `${server.url}no-such-receiver`;
  await page.getByLabel("Address").fill(hook);
  await page.keyboard.press("Enter");
  await expect(panel(page, "Alert webhook").getByRole("status")).toHaveText("Saved");
  await page.reload();
  await expect(page.getByLabel("Address")).toHaveValue(hook);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open the wall" }).click();
  await expect(figure(page, "target")).toContainText("£5,000");
});

test("a window is defined, previewed, and pinned as a table or a chart", async ({ page, browser }) => {
  await server.send(
    { region: "North", amount: "120.50" },
    { region: "South", amount: 150 },
    { region: "West", amount: 5 },
  );
  await openAdmin(page, server, "windows");
  await page.getByLabel("Name").fill("regions");
  await page.getByLabel("Size").fill("soon");
  await button(page, "Preview").click();
  await expect(page.getByRole("alert")).toContainText("size");

  await page.getByLabel("Size").fill("1h");
  await page.getByLabel("Group by").fill("region");
  await page.getByLabel("Other keys").fill('{"filter": {"region": ["North", "South"]}}');
  await page.getByLabel("Show as").selectOption("Table");
  await button(page, "Preview").click();
  await expect(panel(page, "Preview").getByRole("row")).toContainText(["region", /South1£150.00/, /North1£120.50/]);
  await page.getByLabel("Pin to the wall").check();
  await button(page, "Save").click();
  await expect(page.getByRole("row", { name: "regions" })).toContainText("Running");
  await expectAccessible(page);

  const wall = await browser.newPage();
  await openWall(wall, server);
  await expect(panel(wall, "regions").getByRole("row", { name: "South" })).toContainText("£150.00");
  expect(await overflow(wall)).toEqual({ x: 0, y: 0 });

  await button(page, "Edit").click();
  await page.getByLabel("Show as").selectOption("Chart");
  await button(page, "Save").click();
  await expect(page.getByText("Saved")).toBeVisible();
  await wall.reload();
  await expect(panel(wall, "regions").getByRole("listitem")).toHaveText(["South", "North"]);
  await wall.close();

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Remove").click();
  await expect(page.getByText("No window is defined.")).toBeVisible();
});

test("a pinned window dates its old results, and shows no part of a ranking for the whole", async ({ page }) => {
  const timestamp = "2018-03-04T12:00:00Z";
  await server.send(
    ...Array.from({ length: 10_001 }, (_, coupon) => ({ timestamp, coupon, batch: "many", amount: 1 })),
  );
  const window = { type: "tumbling", size: "1h", filter: { batch: "many" }, pinned: true, display: "table" };
  await server.json("PUT", "api/windows/whole", window);
  await server.json("PUT", "api/windows/coupons", { ...window, group_by: "coupon" });

  await openWall(page, server);
  await expect(panel(page, "whole").getByRole("row").last()).toHaveText(/^Mar [345], .*£10,001.00$/);
  await expect(panel(page, "coupons")).toContainText("too many keys", { timeout: 30_000 });
  await server.json("DELETE", "api/windows/whole");
  await server.json("DELETE", "api/windows/coupons");
});

async function deliver(body: string) {
  const signature = createHmac("sha256", SHOP_SECRET).update(body).digest("base64");
  const headers = {
    "Content-Type": "application/json",
    "X-Shopify-Topic": "orders/create",
    "X-Shopify-Hmac-Sha256": signature,
  };
  expect((await fetch(`${server.url}api/webhooks/shopify`, { method: "POST", headers, body })).status).toBe(200);
}

test("the shops page gives the address and topics, lists deliveries and takes a catalogue", async ({ page }) => {
  await openAdmin(page, server, "shops");
  await expect(panel(page, "Shopify")).toContainText(`${server.url}api/webhooks/shopify`);
  await expect(panel(page, "Shopify")).toContainText("Secret set");
  await expect(panel(page, "Shopify").getByRole("listitem")).toContainText(["Order creation"]);
  await expect(panel(page, "WooCommerce")).toContainText("No secret yet");

  const order = { id: 7001, currency: "GBP", processed_at: "2021-03-04T12:00:00Z", financial_status: "paid" };
  await deliver(JSON.stringify({ ...order, line_items: [{ id: 1, title: "Teapot", quantity: 1, price: "30.00" }] }));
  await deliver(
    JSON.stringify({ ...order, id: 7002, line_items: [{ id: 2, title: "Mug", quantity: 1, price: "free" }] }),
  );
  await expect(page.getByRole("row", { name: "7001" })).toContainText("Counted");
  const [retried] = await Promise.all([
    page.waitForResponse(/retry$/),
    button(page.getByRole("row", { name: "Failed" }), "Retry").click(),
  ]);
  expect(retried.ok()).toBe(true);

  await deliver(JSON.stringify({ ...order, id: 7003, line_items: [{ id: 3, title: "Jug", quantity: 1, price: "?" }] }));
  const [all] = await Promise.all([page.waitForResponse(/retry$/), button(page, "Retry all 2 that failed").click()]);
  expect(await all.json()).toEqual({ retried: 2, failed: 2 });
  page.once("dialog", (dialog) => dialog.accept());
  await button(page.getByRole("row", { name: "7003" }), "Remove").click();
  await expect(page.getByRole("row", { name: "Failed" })).toHaveText([/7002/]);

  await page.getByLabel("Product file").setInputFiles(csv("products.csv", "product,category", "Teapot,Kitchen"));
  await expect(page.getByText("Products in the catalogue: 1")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${server.url}?at=2021-03-04T12:00:00Z`);
  await expect(panel(page, "Top categories")).toContainText("Kitchen£30.00");
});

test("every admin page fits a phone, in Chinese and in the light theme", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "light" });
  await openAdmin(page, server, "upload");
  await button(page, "中文").click();
  for (const title of ["上传", "拒绝与迟到", "目标与告警", "窗口", "店铺"]) {
    await page.getByRole("link", { name: title, exact: true }).click();
    await expect(page.getByRole("heading", { name: title, exact: true })).toBeVisible();
    await expectAccessible(page);
    expect((await overflow(page)).x).toBe(0);
  }
});
