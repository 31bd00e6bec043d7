/** Decides where a Playwright test's snapshots are stored, and which of them a test run may write. */

import { dirname, relative } from "node:path";
import type { TestInfo } from "@playwright/test";
import type { Test, Update } from "../native.js";

/** Returns the name of a test's snapshots, without a number. `own` is the optional name passed to the matcher. */
export function nameOf(info: TestInfo, own?: string): string {
  return [...info.titlePath.slice(1), own, info.project.name].filter(Boolean).join(" ");
}

/** Returns whether the user asked for missing snapshots to be written, so that writing one does not fail the test. */
export function writesOnRequest({ config }: TestInfo): boolean {
  const [major = 0, minor = 0] = config.version.split(".").map(Number);
  // Playwright before 1.66 has no "default" mode and reports "missing" even when no flag was passed.
  const isExplicit = config.updateSnapshots === "missing" && (major > 1 || minor >= 66);
  return isExplicit || ["all", "changed"].includes(config.updateSnapshots);
}

function updateOf(info: TestInfo): Update {
  const mode = info.config.updateSnapshots;
  if (writesOnRequest(info)) return mode === "missing" ? "new" : "all";
  return mode === "none" || process.env["CI"] ? "none" : "new";
}

/**
 * Returns the test description that tells the addon where the snapshot `name` is stored.
 *
 * A `snapshotPathTemplate` may make several test files share one folder. Each snapshot's name is then prefixed with the
 * path of its test file.
 */
export function storageOf(info: TestInfo, name: string): Test & { snapshots: string; prefix: string } {
  const [snapshots, path] = [dirname(info.snapshotPath("svg.png")), relative(info.project.testDir, info.file)];
  const common = { file: info.file, name, snapshots, update: updateOf(info), negated: false };
  if (snapshots.includes(path)) return { ...common, prefix: "" };
  return { ...common, prefix: `${path.replaceAll("\\", "/")} `, earlierSnapshots: snapshots };
}
