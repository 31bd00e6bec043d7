import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "../browser/support/programs.ts";

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../target/bench/browser",
  workers: 1,
  timeout: 600_000,
  reporter: "dot",
  use: { viewport: { width: 1440, height: 900 }, launchOptions: CHROMIUM },
});
