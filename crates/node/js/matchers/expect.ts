/** The matchers for Jest's `expect`, and for Vitest's, which is made like it. */

import { errorOf } from "../errors.js";
import { type Test, call, callNow } from "../native.js";
import { ASSERTIONS, type Assertion, type Outcome, withOptionalText } from "./assertions.js";
import { Ledger, type SnapshotState } from "./ledger.js";
import { fileOf, fileOfLocator, isLocator } from "./subject.js";

/** The running test, as the runner tells it. */
export interface Running {
  file: string | undefined;
  /** Its name, with those of its suites. */
  name: string | undefined;
  state: SnapshotState | undefined;
  /** What stands between that name and a snapshot's own. */
  separator: string;
  /** What the runner knows the test by. */
  identity: unknown;
  project?: string | undefined;
}

interface Verdict {
  pass: boolean;
  message(): string;
}

export type Matcher<Context> = (this: Context, subject: unknown, ...given: unknown[]) => Verdict | Promise<Verdict>;

/** What a matcher's context may say of how its assertion is made. */
export interface Manner {
  isNot?: boolean;
  /** Vitest's `expect.soft` and `expect.poll`. */
  soft?: boolean;
  poll?: boolean;
  /** Jest's `test.failing`, whose snapshots are neither written nor counted. */
  testFailing?: boolean;
}

export function matchers<Context extends Manner>(
  running: (context: Context) => Running,
): Record<string, Matcher<Context>> {
  const plain = Object.entries(ASSERTIONS).map(([matcher, assertionOf]): [string, Matcher<Context>] => [
    matcher,
    function (subject, ...given) {
      const { file, name, project } = running(this);
      const test = file && name ? { file, name, project, negated: !!this.isNot } : undefined;
      return judge(subject, (assertionOf as (...all: unknown[]) => Assertion)(...given), test, !!this.isNot);
    },
  ]);
  return {
    ...Object.fromEntries(plain),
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
          "a snapshot is named after its test; take it inside one, and in a concurrent test of Vitest use the expect of its context",
        );
      const [[own, options], ledger] = [withOptionalText(first, second), Ledger.of(state, file)];
      const [testName, negated] = [own ? name + separator + own : name, !!this.isNot];
      const stored = ledger.storageOf(ledger.nextKey(testName, identity, negated));
      const test = { ...stored, project, negated, ...(this.testFailing && { update: "none" as const }) };
      return judge(subject, ["assert-snapshot", options], test, negated, (outcome) => {
        if (!this.testFailing) ledger.record(outcome, testName, identity, !!this.soft);
      });
    },
  };
}

function judge(
  subject: unknown,
  [command, options]: Assertion,
  test: Test | undefined,
  negated: boolean,
  count?: (outcome: Outcome) => void,
): Verdict | Promise<Verdict> {
  const verdictOf = ({ result }: { result: Outcome }) => {
    count?.(result);
    return { pass: result.holds, message: () => failureWords(result, negated) };
  };
  if (!isLocator(subject))
    return verdictOf(callNow({ function: command, arguments: [fileOf(subject), test], options }));
  return fileOfLocator(subject, [command, options]).then(async (svg) =>
    verdictOf(await call({ function: command, arguments: [svg, test], options })),
  );
}

export function failureWords({ message }: Outcome, negated: boolean): string {
  return negated ? `expected the opposite, but: ${message}` : message;
}
