import { defineConfig } from "@playwright/test";
import { CHROMIUM, lacks, which } from "./browser/support/programs.ts";

/** Chromium without the browser's own interface, in which the tests take a third less time. */
const SHELL = "chromium-headless-shell";
const launchOptions = lacks(SHELL) ? CHROMIUM : { ...CHROMIUM, executablePath: which(SHELL) };

export default defineConfig({
  testMatch: lacks("chromium") ? "browser/engines.spec.ts" : "browser/*.spec.ts",
  outputDir: "../target/browser-tests",
  globalSetup: "./browser/support/build.ts",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, launchOptions, actionTimeout: 20_000 },
});
