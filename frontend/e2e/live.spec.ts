import { execSync } from "node:child_process";
import { expect } from "@playwright/test";
import { TOKENS } from "./support/server";
import { button, expectAccessible, figure, openWall, panel, recordTexts, serverForAll, test } from "./support/test";
import { crowd } from "./support/viewers";

// One shop's day, in order: each test starts from the sales of those before it.
test.describe.configure({ mode: "serial" });
const server = serverForAll();

test("without a token the page asks for one", async ({ page }) => {
  await page.goto(server.url);
  await page.getByLabel("Token").fill("not the token");
  await button(page, "Sign in").click();
  await expect(page.getByRole("alert")).toHaveText("That token does not open this page.");
  await expectAccessible(page);
  await page.getByLabel("Token").fill(TOKENS.view);
  await page.keyboard.press("Enter");
  await expect(figure(page, "status")).toHaveText("Quiet");
});

test("an empty shop shows a command that brings it to life", async ({ page }) => {
  await openWall(page, server);
  await expect(page).toHaveURL(server.url);
  await expectAccessible(page);
  const env = { ...process.env, INGEST_TOKEN: TOKENS.ingest };
  execSync(await page.locator("pre").innerText(), { env, stdio: "ignore" });

  await expect(figure(page, "gmv")).toHaveText("$12.60");
  await expect(figure(page, "status")).toHaveText("Live");
  await expect(figure(page, "latency")).toHaveText(/ms · p99 .* ms/);
});

test("a figure glides up to the exact total, in digits of one width", async ({ page }) => {
  await openWall(page, server);
  await page.evaluate(() => document.fonts.ready);
  const width = async () => (await figure(page, "gmv").locator(".figure").boundingBox())?.width;
  const before = await width();
  const texts = await recordTexts(figure(page, "gmv"));

  await server.send({ category: "Toys", product: "Kite", amount: "17.08" }, { category: "Toys", amount: "19.99" });
  await expect(figure(page, "gmv")).toHaveText("$49.67");
  expect(await texts()).toEqual((await texts()).toSorted());
  expect(await width()).toBe(before);
});

test("with reduced motion a figure and a rank change in one step", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openWall(page, server);
  const texts = await recordTexts(figure(page, "gmv"));

  await server.send({ category: "Food", product: "Tea", amount: "50.33" });
  await expect(panel(page, "Top categories").getByRole("listitem")).toHaveText([/^1Foodup 1/, /^2Toysdown 1/]);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  expect(await texts()).toEqual(["$100.00"]);
});

test("duplicate, late and refused events are counted, and a corrected minute is marked", async ({ page }) => {
  await openWall(page, server);
  const straggler = { order_id: "straggler", timestamp: Date.now() - 10 * 60_000, amount: 100 };
  await server.send(straggler);
  await server.call("POST", "api/orders", [straggler, { order_id: "bad", timestamp: "now", amount: -1 }]);

  for (const name of ["duplicates", "late", "rejected"]) await expect(figure(page, name)).toHaveText("1");
  await expect(figure(page, "peak")).toContainText("$100.00");
  await expect(panel(page, "Sales per minute").getByRole("img")).toHaveAccessibleName(/Corrected: \d\d:\d\d$/);
});

test("an order from hours ago reaches the day's curve on an open page", async ({ page }) => {
  await openWall(page, server);
  await expect(figure(page, "peak")).toContainText("$100.00");
  await server.send({ timestamp: Date.now() - 3 * 3_600_000, amount: 800 });
  await expect(figure(page, "peak")).toContainText("$800.00");
});

test("600 updates to a hidden tab make one draw, of the newest", async ({ page }) => {
  let updates = 0;
  page.on("websocket", (socket) => socket.on("framereceived", () => updates++));
  await openWall(page, server);
  await expect(figure(page, "gmv")).toHaveText("$1,000.00");

  // Under automation every tab counts as visible, so this does what hiding does: no frames until it is shown.
  const showTab = await page.evaluateHandle(() => {
    const request = window.requestAnimationFrame;
    const held: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => -held.push(callback);
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    return () => {
      Object.defineProperty(document, "hidden", { value: false });
      window.requestAnimationFrame = request;
      for (const callback of held) requestAnimationFrame(callback);
    };
  });
  const texts = await recordTexts(figure(page, "gmv"));

  let total = 1000;
  for (updates = 0; updates < 600; total++) await server.send({ amount: 1 });
  const newest = `$${total.toLocaleString("en-US")}.00`;
  const sent = updates;
  await expect.poll(() => updates).toBeGreaterThan(sent + 1);
  expect(await texts()).toEqual([]);

  await showTab.evaluate((show) => show());
  await expect(figure(page, "gmv")).toHaveText(newest);
  expect(await texts()).toEqual([newest]);
});

test("a viewer that never reads holds up neither the page nor a hundred others", async ({ page }) => {
  const { stuck, readers, leave } = await crowd(server);
  await openWall(page, server);
  const before = stuck.orders ?? 0;
  for (let order = 0; order < 50; order++) await server.send({ product: `${order} `.repeat(60), amount: order });

  await expect.poll(() => new Set(readers.map((viewer) => viewer.orders))).toEqual(new Set([before + 50]));
  await expect(figure(page, "orders")).toHaveText((before + 50).toLocaleString("en-US"));
  expect(stuck.orders).toBe(before);
  leave();
});
