/** Importing this adds the SVG matchers to Vitest's `expect`. */

import { beforeEach, expect } from "vitest";
import type { SvgMatchers } from "./matchers/assertions.js";
import { type Manner, matchers } from "./matchers/expect.js";
import { Ledger, type SnapshotState } from "./matchers/ledger.js";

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

interface Context extends Manner {
  testPath?: string;
  currentTestName?: string;
  task?: Task;
  snapshotState?: unknown;
}

/** `currentTestName` is shared by concurrent tests, and a task is not. */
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

// So that obsolete pictures are removed even from a file that takes none any more.
beforeEach(() => {
  const { snapshotState, testPath } = expect.getState() as Context;
  if (snapshotState && testPath) Ledger.of(snapshotState as SnapshotState, testPath);
});
