import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "../browser/support/programs.ts";

export default defineConfig({
  testMatch: "table.ts",
  outputDir: "../../target/gallery",
  use: { viewport: { width: 1040, height: 680 }, launchOptions: CHROMIUM },
});
