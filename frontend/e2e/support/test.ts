import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Server, type ServerOptions, TOKENS } from "./server";

/** Every test also fails if the page throws, or does anything that the Content-Security-Policy forbids. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** One server for the enclosing file or group. */
export function serverForAll(options?: ServerOptions): Server {
  const server = new Server(options);
  test.beforeAll(() => server.start());
  test.afterAll(() => server.discard());
  return server;
}

export async function openWall(page: Page, site: { url: string }, query = ""): Promise<void> {
  await page.goto(`${site.url}?token=${TOKENS.view}${query && `&${query}`}`);
  await expect(figure(page, "status")).toBeVisible();
}

export async function openAdmin(page: Page, site: { url: string }, name: string): Promise<void> {
  await page.goto(`${site.url}admin/?token=${TOKENS.admin}#${name}`);
  await expect(page.locator(`nav [href="#${name}"]`)).toHaveAttribute("aria-current", "page");
}

export function figure(page: Page, name: string): Locator {
  return page.locator(`[data-figure="${name}"]`);
}

export function panel(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function expectAccessible(page: Page): Promise<void> {
  // Text that is still fading in has too little contrast.
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) animation.finish();
  });
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** By how many pixels the page is larger than the window. */
export function overflow(page: Page): Promise<{ x: number; y: number }> {
  return page.evaluate(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight };
  });
}

/** Starts noting each text that a figure shows, and returns the way to read the notes. */
export async function recordTexts(target: Locator): Promise<() => Promise<string[]>> {
  const texts = await target.evaluateHandle((element) => {
    const seen: string[] = [];
    const observer = new MutationObserver(() => seen.push(element.textContent ?? ""));
    observer.observe(element, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  return () => texts.jsonValue();
}
