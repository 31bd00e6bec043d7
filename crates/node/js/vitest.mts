/** Importing this module adds the SVG matchers to Vitest's `expect`. */

import { beforeEach, expect } from "vitest";
import type { SvgMatchers } from "./matchers/assertions.js";
import { type AssertionFlags, matchers } from "./matchers/expect.js";
import { SnapshotTracker, type SnapshotState } from "./matchers/tracker.js";

declare module "vitest" {
  // oxlint-disable-next-line typescript/no-explicit-any -- It must repeat Vitest's own declaration.
  interface Assertion<T = any> extends SvgMatchers {}
}

interface Task {
  id: string;
  name: string;
  suite?: Task;
  file?: { projectName?: string | undefined };
}

interface Context extends AssertionFlags {
  testPath?: string;
  currentTestName?: string;
  task?: Task;
  snapshotState?: unknown;
}

/**
 * Returns a Vitest test's full name, including its suites. `currentTestName` cannot be used for this, because
 * concurrent tests share it.
 */
function nameOf({ name, suite }: Task): string {
  return suite ? `${nameOf(suite)} > ${name}` : name;
}

expect.extend(
  matchers<Context>(({ testPath, currentTestName, task, snapshotState }) => ({
    file: testPath,
    name: task ? nameOf(task) : currentTestName,
    state: snapshotState as SnapshotState | undefined,
    separator: " > ",
    identity: task?.id,
    project: task?.file?.projectName || undefined,
  })),
);

// Track snapshots in every test file, so that obsolete pictures are removed even if the file no longer takes any.
beforeEach(() => {
  const { snapshotState, testPath } = expect.getState() as Context;
  if (snapshotState && testPath) SnapshotTracker.of(snapshotState as SnapshotState, testPath);
});
