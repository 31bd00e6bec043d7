/** Where a test's snapshots are stored, and which of them a run may write. */

import { dirname, relative } from "node:path";
import type { TestInfo } from "@playwright/test";
import type { Test, Update } from "../native.js";

/** The name of a test's snapshots, before their numbers. `own` is the name that an assertion gives. */
export function nameOf(info: TestInfo, own?: string): string {
  return [...info.titlePath.slice(1), own, info.project.name].filter(Boolean).join(" ");
}

/** Whether the user has asked for missing snapshots to be written, so that writing one is no failure. */
export function writesOnRequest({ config }: TestInfo): boolean {
  const [major = 0, minor = 0] = config.version.split(".").map(Number);
  // In the versions that have no mode "default", a run with no flag has the mode "missing".
  const isExplicit = config.updateSnapshots === "missing" && (major > 1 || minor >= 66);
  return isExplicit || ["all", "changed"].includes(config.updateSnapshots);
}

function updateOf(info: TestInfo): Update {
  const mode = info.config.updateSnapshots;
  if (writesOnRequest(info)) return mode === "missing" ? "new" : "all";
  return mode === "none" || process.env["CI"] ? "none" : "new";
}

/**
 * The test as the addon is told of it, with the snapshot `name`.
 *
 * A `snapshotPathTemplate` may give several files of tests one folder. Their snapshots then start with the file's path.
 */
export function storageOf(info: TestInfo, name: string): Test & { snapshots: string; prefix: string } {
  const [snapshots, path] = [dirname(info.snapshotPath("svg.png")), relative(info.project.testDir, info.file)];
  const common = { file: info.file, name, snapshots, update: updateOf(info), negated: false };
  if (snapshots.includes(path)) return { ...common, prefix: "" };
  return { ...common, prefix: `${path.replaceAll("\\", "/")} `, earlierSnapshots: snapshots };
}
