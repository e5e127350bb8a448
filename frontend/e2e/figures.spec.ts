import { expect, type Page } from "@playwright/test";
import { button, expectAccessible, figure, openWall, overflow, panel, serverForAll, test } from "./support/test";

// The shop is in Auckland and the browser in Los Angeles, 21 hours behind.
const server = serverForAll({ zone: "Pacific/Auckland", currency: "NZD" });

const auckland = (day: string, time: string) => `${day}T${time}:00+13:00`;
const AT_10_01 = "at=2023-12-31T21:01:30Z";

const WORKED_EXAMPLE = [
  ["09:30", "user1", "Electronics", "Phone", 1000],
  ["09:31", "user2", "Clothing", "Scarf", 300],
  ["09:32", "user1", "Electronics", "Laptop", 1500],
  ["09:33", "user3", "Food", "Tea", 80],
  ["09:34", "user2", "Clothing", "Coat", 500],
  ["09:35", "user1", "Electronics", "Phone", 800],
  ["10:00", "user4", "Electronics", "Laptop", 2000],
  ["10:01", "user5", "Food", "Tea", 150],
] as const;

const AWKWARD_NAMES = ['<img src=x onerror="throw 1"><b>bold</b>', "W".repeat(200), "🧧 红包 👩‍👩‍👧 {a|b}"];

test.beforeAll(async () => {
  await server.send(
    ...WORKED_EXAMPLE.map(([time, user_id, category, product, amount]) => {
      return { timestamp: auckland("2024-01-01", time), user_id, category, product, amount };
    }),
    { type: "refund", timestamp: auckland("2024-01-01", "09:50"), amount: "30.25" },
    // By 10:01 both earlier days had made a quarter of their sales.
    { timestamp: auckland("2023-12-31", "09:00"), user_id: "user1", amount: 5064 },
    { timestamp: auckland("2023-12-31", "20:00"), user_id: "user2", amount: 15_192 },
    { timestamp: auckland("2023-12-25", "09:00"), user_id: "user1", amount: 12_660 },
    { timestamp: auckland("2023-12-25", "20:00"), user_id: "user2", amount: 37_980 },
    ...Array.from({ length: 12 }, (_, i) => {
      const name = AWKWARD_NAMES[i] ?? `Name ${i}`;
      return {
        timestamp: auckland("2024-01-03", "12:00"),
        category: name,
        product: name,
        amount: `${99 - i}1234567.89`,
      };
    }),
  );
  await server.json("PUT", "api/target", { default: null, days: { "2024-01-01": "20000", "2024-01-03": "1000" } });
});

function rows(page: Page, name: string) {
  return panel(page, name).getByRole("listitem");
}

test("the worked example is on the wall to the cent", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  const expected = {
    gmv: "$6,330.00",
    orders: "8",
    average_order: "$791.25",
    buyers: "5",
    refunds: "$30.25",
    net: "$6,299.75",
    visitors_5m: "2",
    conversion: "100%",
    sessions: "5",
    length: "1:36",
    status: "Past",
  };
  for (const [name, text] of Object.entries(expected)) await expect(figure(page, name)).toHaveText(text);
  await expect(rows(page, "Top categories")).toHaveText([/Electronics\$4,300.00/, /Clothing\$500.00/, /Food\$230.00/]);
  await expect(rows(page, "Share of GMV")).toHaveText(["Electronics83.7%", "Clothing12.6%", "Food3.6%"]);
});

test("today is measured against yesterday, last week and the target", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await expect(panel(page, "GMV").locator(".changes li")).toHaveText([
    "up 25.0% vs yesterday",
    "down 50.0% vs last week",
  ]);
  await expect(page.locator(".totals .changes").first().locator("li").first()).toHaveText("up 700% vs yesterday");
  await expect(figure(page, "projected")).toHaveText("$25.3K");
  await expect(figure(page, "target")).toHaveText("Target $20,00031.6%");
  await expect(figure(page, "pace")).toHaveText("26.6% ahead");
});

test("every date and clock is Auckland's", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await expect(figure(page, "day")).toHaveText("Monday, January 1, 2024");
  await expect(figure(page, "clock")).toHaveText("10:01");
  await expect(figure(page, "peak")).toHaveText("10:00 $2,000.00");
  await expect(page.getByLabel("Day", { exact: true })).toHaveValue("2024-01-01");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "10:01");
  await expectReading(page, "Sales per minute", 0.985, /^10:01 · Open/);
  await expectReading(page, "GMV", 0.5, /^12:\d\dToday–Yesterday\$5,064.00Last week\$12,660.00/);
});

/** Points at a chart, `across` its width, until its tooltip says `text`. */
async function expectReading(page: Page, name: string, across: number, text: RegExp) {
  const chart = panel(page, name).getByRole("img");
  await expect(async () => {
    const box = (await chart.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    await page.mouse.move(box.x + box.width * (across - 0.001), box.y + box.height * 0.7);
    await page.mouse.move(box.x + box.width * (across - 0.005), box.y + box.height * 0.7);
    await expect(chart.locator(".reading")).toHaveText(text, { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
}

test("a category narrows the chart and the products, and keeps its colour", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  const colourOf = (selector: string) =>
    page
      .locator(selector)
      .first()
      .evaluate((mark) => getComputedStyle(mark).color);
  const colour = await colourOf(".top_categories li:has-text('Food') .bar");

  await rows(page, "Top categories").getByRole("button", { name: "Food" }).press("Enter");
  await expect(rows(page, "Top products")).toHaveText([/Tea\$230.00/]);
  await expect(page).toHaveURL(/category=Food/);
  await expect(figure(page, "gmv")).toHaveText("$6,330.00");
  await expect(figure(page, "peak")).toHaveText("10:00 $2,000.00");
  for (const mark of [".shares li:has-text('Food') .mark", ".top_products .bar", ".minutes .legend .mark"]) {
    expect(await colourOf(mark)).toBe(colour);
  }

  for (const average of ["5 min", "10 min", "20 min"]) await button(page, average).press("Space");
  await expectReading(page, "Sales per minute", 0.985, /GMV\$150.005 min\$30.0010 min\$15.0020 min\$7.50$/);

  await page.getByLabel("Category", { exact: true }).selectOption("");
  await expect(rows(page, "Top products")).toHaveCount(4);
});

test("a server with only old data offers its latest day", async ({ page }) => {
  await openWall(page, server);
  await expect(figure(page, "status")).toHaveText("Quiet");
  await button(page, "Open Jan 3, 2024").click();
  await expect(figure(page, "orders")).toHaveText("12");
  await expect(figure(page, "clock")).toHaveText("23:59");
});

test("time travel picks a day, moves by the minute, plays and gives a link", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openWall(page, server);
  await button(page, "Time travel").click();
  await page.getByLabel("Day", { exact: true }).fill("2024-01-01");
  await expect(figure(page, "gmv")).toHaveText("$6,330.00");

  await page.getByRole("slider").fill(String(9 * 60 + 30));
  await expect(figure(page, "gmv")).toHaveText("$1,000.00");
  await page.getByRole("slider").press("ArrowRight");
  await expect(figure(page, "gmv")).toHaveText("$1,300.00");

  await button(page, "Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${server.url}?at=2023-12-31T20:31:00Z`);

  await page.getByLabel("Speed").selectOption("3600×");
  await button(page, "Play").click();
  await expect(figure(page, "gmv")).toHaveText("$6,330.00");
  await button(page, "Back to live").click();
  await expect(figure(page, "gmv")).toHaveText("$0.00");

  await page.goto(link);
  await expect(figure(page, "gmv")).toHaveText("$1,300.00");
});

test("a link to no instant says why, and leads back", async ({ page }) => {
  await openWall(page, server);
  await page.goto(`${server.url}?at=teatime`);
  await expect(page.getByRole("alert")).toContainText("teatime");
  await button(page, "Back to live").click();
  await expect(figure(page, "status")).toHaveText("Quiet");
});

test("a definition is one hover or one key away", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await button(page, "Conversion").hover();
  await expect(page.getByRole("tooltip")).toContainText("Buyers divided by visitors");
  await button(page, "Back to live").focus();
  await page.keyboard.press("Tab");
  await expect(button(page, "GMV")).toHaveAccessibleDescription(/after discounts and before tax/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();
});

test("hidden amounts are nowhere on the page, and stay hidden after a reload", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await expect(figure(page, "peak")).toContainText("$");
  await button(page, "Hide amounts").click();
  await expectReading(page, "GMV", 0.3, /Today•••••Yesterday•••••/);
  expect(await page.locator("body").innerHTML()).not.toContain("$");
  await expect(page).toHaveURL(/amounts=hidden/);
  await page.reload();
  await expect(figure(page, "gmv")).toHaveText("•••••");
  await expect(figure(page, "orders")).toHaveText("8");
});

test("full screen is a button away", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await button(page, "Full screen").click();
  await expect(page.locator(":fullscreen")).toHaveCount(1);
});

test("awkward names and eleven-digit sums stay text and fit every screen", async ({ page }) => {
  await openWall(page, server, "at=2024-01-02T23:00:00Z");
  await expect(figure(page, "gmv")).toHaveText("$11,234,814,814.68");
  await expect(figure(page, "pace")).toHaveText("Reached");
  await expect(panel(page, "Top products").locator(".name")).toContainText(AWKWARD_NAMES);

  for (const [width, height] of [
    [1920, 1080],
    [3840, 2160],
    [1440, 790],
    [390, 844],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => overflow(page)).toMatchObject(width > height ? { x: 0, y: 0 } : { x: 0 });
    const spilling = (boxes: Element[]) =>
      boxes
        .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
        .map((box) => box.className);
    await expect.poll(() => page.locator(".card, .totals section").evaluateAll(spilling)).toEqual([]);
  }
});

test("axe finds no serious fault in either theme", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await expect(figure(page, "peak")).toContainText("$");
  await expectAccessible(page);
  await button(page, "Switch between dark and light").click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expectAccessible(page);
});

test("the wall loads under 300 kB, all from its own server, under a strict policy", async ({ page }) => {
  await openWall(page, server, AT_10_01);
  await expect(figure(page, "peak")).toContainText("$");
  const loaded = await page.evaluate(async () => {
    await document.fonts.ready;
    const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    return (entries as PerformanceResourceTiming[]).map(({ name, encodedBodySize }) => ({ name, encodedBodySize }));
  });
  expect(loaded.filter(({ name }) => !name.startsWith(server.url))).toEqual([]);
  expect(loaded.reduce((total, { encodedBodySize }) => total + encodedBodySize, 0)).toBeLessThan(300_000);

  const policy = (await page.request.get(server.url)).headers()["content-security-policy"];
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toContain("unsafe");
});

test.describe("in a Chinese browser on a phone", () => {
  test.use({ locale: "zh-CN", viewport: { width: 390, height: 844 }, hasTouch: true });

  test("the wall speaks Chinese, counts in 万 and 亿, and explains on a tap", async ({ page }) => {
    await openWall(page, server, AT_10_01);
    await expect(figure(page, "day")).toHaveText("2024年1月1日星期一");
    await expect(figure(page, "projected")).toHaveText("$2.53万");
    await button(page, "转化率").tap();
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });

    await page.goto(`${server.url}?at=2024-01-02T23:00:00Z`);
    await expect(page.getByRole("heading", { name: "成交额 ≈ $112亿" })).toBeVisible();
    await button(page, "EN").tap();
    await expect(figure(page, "status")).toHaveText("Past");
  });
});
