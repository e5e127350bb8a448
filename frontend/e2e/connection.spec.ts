import { expect } from "@playwright/test";
import { IDLE_LIMIT_SECONDS, NGINX, Nginx } from "./support/nginx";
import { Relay } from "./support/relay";
import { TOKENS } from "./support/server";
import { button, figure, openAdmin, openWall, recordTexts, serverForAll, test } from "./support/test";

// Each test starts from the sales of those before it.
test.describe.configure({ mode: "serial" });
const server = serverForAll();

test.describe("over a failing network", () => {
  let relay: Relay;
  test.beforeEach(() => {
    relay = new Relay(server.port);
    return relay.start();
  });
  test.afterEach(() => relay.stop());

  test("the link drops at 100 and answers 502, 50 more is sold, and the first frame back says 150", async ({
    page,
  }) => {
    await server.send({ amount: 100 });
    await openWall(page, relay);
    relay.set("refuse");
    await expect(figure(page, "status")).toHaveText("Disconnected");
    await expect(page.getByRole("status")).toContainText("Last update at");
    await page.waitForResponse((response) => response.status() === 502);
    await expect(figure(page, "gmv")).toHaveText("$100.00");

    const texts = await recordTexts(figure(page, "gmv"));
    await server.send({ amount: 50 });
    relay.set("pass");
    await expect(figure(page, "status")).toHaveText("Live");
    await expect.poll(texts).toEqual(["$150.00"]);
  });

  test("a line that swallows traffic shows as stale, and is replaced", async ({ page }) => {
    await openWall(page, relay);
    relay.set("swallow");
    await server.send({ amount: 50 });
    await expect(figure(page, "status")).toHaveText("Stale");
    await expect(figure(page, "gmv")).toHaveText("$150.00");

    relay.set("pass");
    await expect(figure(page, "gmv")).toHaveText("$200.00");
    await expect(figure(page, "status")).toHaveText("Live");
  });
});

test("after a crash the page returns with no log-in and no reload", async ({ page }) => {
  await openWall(page, server);
  let loads = 0;
  page.on("load", () => loads++);
  await server.kill();
  await expect(figure(page, "status")).toHaveText("Disconnected");
  await server.start();
  await server.send({ amount: 50 });
  await expect(figure(page, "gmv")).toHaveText("$250.00");
  expect(loads).toBe(0);
});

test("after an upgrade the page loads the new build and keeps its view", async ({ page }) => {
  // The page's first connection is told of an older build; every later one hears the server as it is.
  let hangUp: (() => Promise<void>) | undefined;
  await page.routeWebSocket(/ws\/dashboard/, (socket) => {
    const upstream = socket.connectToServer();
    if (hangUp) return;
    hangUp = () => socket.close();
    upstream.onMessage((text) => socket.send(String(text).replace(/"build":"[^"]*"/, '"build":"older"')));
  });
  await openWall(page, server, "amounts=hidden");

  await Promise.all([page.waitForEvent("load"), hangUp?.()]);
  await expect(figure(page, "status")).toHaveText("Live");
  await expect(figure(page, "gmv")).toHaveText("•••••");
});

test.describe("behind nginx", () => {
  test.skip(!NGINX, "nginx is not installed");
  test.use({ ignoreHTTPSErrors: true });

  let nginx: Nginx;
  test.beforeEach(() => {
    nginx = new Nginx();
  });
  test.afterEach(() => nginx.discard());

  test("the manual's recipe gives TLS and a sub-path, and the socket outlives the idle limit", async ({
    page,
    context,
  }) => {
    await nginx.start(server.port);
    let sockets = 0;
    page.on("websocket", () => sockets++);
    await openWall(page, nginx);
    await expect(page).toHaveURL(nginx.url);
    expect(await context.cookies()).toMatchObject([{ path: "/tallyboard/", secure: true, httpOnly: true }]);

    await page.waitForTimeout((IDLE_LIMIT_SECONDS + 1) * 1000);
    await server.send({ amount: 50 });
    await expect(figure(page, "gmv")).toHaveText("$300.00");
    expect(sockets).toBe(1);

    await openAdmin(page, nginx, "target");
    await button(page, "Save").first().click();
    await expect(page.getByText("Saved")).toBeVisible();
    await page.goto(`${nginx.url}admin#shops`);
    await expect(page.getByText(`${nginx.url}api/webhooks/shopify`)).toBeVisible();
    expect(nginx.accessLog()).toContain("/tallyboard/");
    expect(nginx.accessLog()).not.toContain(TOKENS.view);
  });

  test("a refused origin names the setting, and the setting cures it", async ({ page }) => {
    await nginx.start(server.port, { "Host $http_host": "Host $proxy_host" });
    await page.goto(`${nginx.url}?token=${TOKENS.view}`);
    await expect(page.getByRole("alert")).toContainText(`add ${nginx.origin} to tallyboard.allowed-origins`);

    await server.kill();
    await server.start({ TALLYBOARD_ALLOWED_ORIGINS: nginx.origin });
    await server.send({ amount: 50 });
    await expect(figure(page, "status")).toHaveText("Live");
  });
});

test("a changed token takes the figures off an open page", async ({ page }) => {
  await openWall(page, server);
  await server.kill();
  await server.start({ TALLYBOARD_VIEW_TOKEN: "another-token-for-browser-tests" });
  await expect(page.getByLabel("Token")).toBeVisible();
  await expect(figure(page, "gmv")).toBeHidden();
});
