/** Importing this module adds the SVG matchers to Jest's `expect`. */

import { beforeAll, expect } from "@jest/globals";
import type { MatcherContext } from "expect";
import type { SvgMatchers } from "./matchers/assertions.js";
import { matchers } from "./matchers/expect.js";
import { SnapshotTracker, type SnapshotState } from "./matchers/tracker.js";

declare module "expect" {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends SvgMatchers<R> {}
}

declare global {
  namespace jest {
    interface Matchers<R, T = {}> extends SvgMatchers<R> {}
  }
}

type Context = MatcherContext & { snapshotState?: SnapshotState; currentTestIdentity?: () => object | undefined };

expect.extend(
  matchers<Context>((context) => ({
    file: context.testPath,
    name: context.currentConcurrentTestName?.() ?? context.currentTestName,
    state: context.snapshotState,
    separator: ": ",
    identity: context.currentTestIdentity?.(),
  })),
);

// Track snapshots in every test file, so that obsolete pictures are removed even if the file no longer takes any.
beforeAll(() => {
  const { snapshotState, testPath } = expect.getState() as Context;
  if (snapshotState && testPath) SnapshotTracker.of(snapshotState, testPath);
});
