import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "../browser/support/programs.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  globalSetup: "../browser/support/build.ts",
  outputDir: "../../target/package-tests",
  fullyParallel: true,
  workers: 2,
  timeout: 600_000,
  forbidOnly: true,
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, launchOptions: CHROMIUM },
});
