import { defineConfig } from "@playwright/test";
import { findProgram } from "./e2e/support/programs";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/build.ts",
  // Each file has a server and a browser of its own, which is enough for two cores.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1920, height: 1080 },
    locale: "en-US",
    timezoneId: "America/Los_Angeles",
    colorScheme: "dark",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome"),
    },
  },
});
