import { expect } from "@playwright/test";
import { expectAccessible, figure, openWall, overflow, serverForAll, test } from "./support/test";

const server = serverForAll();

test("a busy shop whose orders stop raises an alert on the wall, until they resume", async ({ page }) => {
  // An order a second for an hour, ending eight minutes ago.
  const lastMs = Date.now() - 8 * 60_000;
  await server.send(...Array.from({ length: 3600 }, (_, ago) => ({ timestamp: lastMs - ago * 1000, amount: 10 })));

  await openWall(page, server);
  await expect(page.getByRole("status")).toHaveText(/^Orders have stopped 0 in \d+ min, against \d+ expected/);
  await expect(figure(page, "status")).toHaveText("Quiet");
  await expect(page.getByText("These orders name no product")).toBeVisible();
  expect(await overflow(page)).toEqual({ x: 0, y: 0 });
  await expectAccessible(page);

  await server.send(...Array.from({ length: 30 }, () => ({ amount: 10 })));
  await expect(figure(page, "status")).toHaveText("Live");
  await expect(page.getByRole("status")).not.toContainText("Orders have stopped");
});
