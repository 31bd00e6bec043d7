/** Builds the SVG matchers for Jest and Vitest, whose `expect` functions have compatible interfaces. */

import { errorOf } from "../errors.js";
import { type Test, call, callNow } from "../native.js";
import { ASSERTIONS, type Assertion, type Outcome, withOptionalText } from "./assertions.js";
import { SnapshotTracker, type SnapshotState } from "./tracker.js";
import { fileOf, fileOfLocator, isLocator } from "./subject.js";

/** The details of the running test, as reported by Jest or Vitest. */
export interface RunningTest {
  file: string | undefined;
  /** The test's full name, including the names of its enclosing suites. */
  name: string | undefined;
  state: SnapshotState | undefined;
  /** The text that goes between the test's name and a snapshot name passed to the matcher. */
  separator: string;
  /** The ID or object by which the test runner identifies the test. */
  identity: unknown;
  project?: string | undefined;
}

/** The value that a matcher returns to the test runner: whether the assertion holds, and the failure message. */
export interface MatcherResult {
  pass: boolean;
  message(): string;
}

export type Matcher<Context> = (
  this: Context,
  subject: unknown,
  ...args: unknown[]
) => MatcherResult | Promise<MatcherResult>;

/** The flags in a matcher's `this` context that say how the assertion was invoked. */
export interface AssertionFlags {
  isNot?: boolean;
  /** `soft` and `poll` are true when the matcher is called through Vitest's `expect.soft` or `expect.poll`. */
  soft?: boolean;
  poll?: boolean;
  /** Whether the test was declared with Jest's `test.failing`. Its snapshots are then neither written nor counted. */
  testFailing?: boolean;
}

/**
 * Returns the SVG matchers for `expect.extend`. `running` reads the running test's details from a matcher's context.
 */
export function matchers<Context extends AssertionFlags>(
  running: (context: Context) => RunningTest,
): Record<string, Matcher<Context>> {
  const sharedMatchers = Object.entries(ASSERTIONS).map(([matcher, assertionOf]): [string, Matcher<Context>] => [
    matcher,
    function (subject, ...args) {
      const { file, name, project } = running(this);
      const test = file && name ? { file, name, project, negated: !!this.isNot } : undefined;
      return runAssertion(subject, (assertionOf as (...all: unknown[]) => Assertion)(...args), test, !!this.isNot);
    },
  ]);
  return {
    ...Object.fromEntries(sharedMatchers),
    toMatchSvgSnapshot(subject, first, second) {
      const { file, name, state, separator, identity, project } = running(this);
      if (this.poll)
        throw errorOf(
          "InvalidValue",
          "expect.poll() does not support snapshots, since it would store the first picture that it gets; wait with vi.waitFor(), and then take the snapshot",
        );
      if (!file || !name || !state)
        throw errorOf(
          "InvalidValue",
          "a snapshot is named after its test; take the snapshot inside a test, and in a concurrent Vitest test use the expect from the test's context",
        );
      const [[own, options], tracker] = [withOptionalText(first, second), SnapshotTracker.of(state, file)];
      const [testName, negated] = [own ? name + separator + own : name, !!this.isNot];
      const stored = tracker.storageOf(tracker.nextKey(testName, identity, negated));
      const test = { ...stored, project, negated, ...(this.testFailing && { update: "none" as const }) };
      return runAssertion(subject, ["assert-snapshot", options], test, negated, (outcome) => {
        if (!this.testFailing) tracker.record(outcome, testName, identity, !!this.soft);
      });
    },
  };
}

function runAssertion(
  subject: unknown,
  [command, options]: Assertion,
  test: Test | undefined,
  negated: boolean,
  count?: (outcome: Outcome) => void,
): MatcherResult | Promise<MatcherResult> {
  const matcherResultOf = ({ result }: { result: Outcome }) => {
    count?.(result);
    return { pass: result.holds, message: () => failureMessage(result, negated) };
  };
  if (!isLocator(subject))
    return matcherResultOf(callNow({ function: command, arguments: [fileOf(subject), test], options }));
  return fileOfLocator(subject, [command, options]).then(async (svg) =>
    matcherResultOf(await call({ function: command, arguments: [svg, test], options })),
  );
}

export function failureMessage({ message }: Outcome, negated: boolean): string {
  return negated ? `expected the opposite, but: ${message}` : message;
}
