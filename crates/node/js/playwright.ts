/** Exports Playwright's `expect` with the SVG matchers added, and a `test` that reports obsolete snapshots. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ExpectMatcherState, expect as base, test as baseTest } from "@playwright/test";
import { ASSERTIONS, type Assertion, type Outcome, type SvgMatchers, withOptionalText } from "./matchers/assertions.js";
import { type Matcher, type MatcherResult, failureMessage } from "./matchers/expect.js";
import { type Locator, fileOf, fileOfLocator, isLocator } from "./matchers/subject.js";
import { type Test, call, callNow } from "./native.js";
import { Numbering } from "./playwright/numbering.js";
import { reportObsolete } from "./playwright/obsolete.js";
import { nameOf, storageOf, writesOnRequest } from "./playwright/storage.js";

/** The delay, in milliseconds, between two reads of a locator's SVG. */
const POLL_INTERVAL_MS = 100;

/** Playwright's `test` function, extended to report obsolete SVG snapshots after each test. */
export const test: typeof baseTest = baseTest.extend<{ svgSnapshots: void }>({
  svgSnapshots: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that are wanted from this pattern.
    async ({}, use, info) => {
      await use();
      await reportObsolete(info);
    },
    { auto: true, box: true },
  ],
});

/** Polls `read` until two consecutive results are equal or `deadline` passes, and returns the last result. */
async function pollUntilStable(read: () => Promise<string>, deadline: number): Promise<string> {
  for (let last = await read(); ;) {
    await setTimeout(POLL_INTERVAL_MS);
    const next = await read();
    if (next === last || Date.now() > deadline) return next;
    last = next;
  }
}

/**
 * Retries an assertion on a locator until it has the expected outcome or times out, as Playwright's own matchers do.
 * Returns the last outcome.
 */
async function retryAssertion(
  state: ExpectMatcherState,
  locator: Locator,
  [command, options]: Assertion,
  running: Test,
) {
  const deadline = state.timeout === 0 ? Infinity : Date.now() + state.timeout;
  for (;;) {
    try {
      const svg = await pollUntilStable(
        () => fileOfLocator(locator, [command, options], { timeout: state.timeout }),
        deadline,
      );
      const { result } = await call<Outcome>({ function: command, arguments: [svg, running], options });
      if (result.holds !== state.isNot || Date.now() > deadline) return result;
    } catch (error) {
      // Retry if no element matched, because the page may not have rendered the elements yet.
      if ((error as { code?: string }).code !== "NoElement" || Date.now() > deadline) throw error;
      await setTimeout(POLL_INTERVAL_MS);
    }
  }
}

/**
 * Runs an assertion on `subject` and returns the matcher result, or a promise of it if `subject` is a locator. Calls
 * `onFailure` if the assertion throws or does not have the expected outcome.
 */
function runAssertion(
  state: ExpectMatcherState,
  subject: unknown,
  assertion: Assertion,
  running: Test,
  onFailure = () => {},
) {
  const [command, options] = assertion;
  const conclude = (outcome: Outcome) => {
    if (outcome.holds === state.isNot) onFailure();
    return matcherResultOf(outcome, state);
  };
  const rethrow = (error: unknown) => {
    onFailure();
    throw error;
  };
  if (isLocator(subject)) return retryAssertion(state, subject, assertion, running).then(conclude, rethrow);
  try {
    return conclude(callNow<Outcome>({ function: command, arguments: [fileOf(subject), running], options }).result);
  } catch (error) {
    return rethrow(error);
  }
}

/** Converts an assertion's outcome to a matcher result, and attaches any comparison pictures to the test's report. */
function matcherResultOf(outcome: Outcome, { isNot }: ExpectMatcherState): MatcherResult {
  const info = test.info();
  // Playwright's report groups attachments ending in -expected, -actual and -diff into one image comparison.
  for (const [ending, file] of Object.entries({ expected: "expected", actual: "actual", diff: "difference" })) {
    const [path, number] = [outcome.folder && join(outcome.folder, `${file}.png`), info.errors.length + 1];
    if (path && existsSync(path))
      info.attachments.push({ name: `svg-${number}-${ending}.png`, contentType: "image/png", path });
  }
  if (outcome.status === "added" && !writesOnRequest(info)) {
    // As with Playwright's own missing snapshots, the test continues and then fails, and a retry cannot make it pass.
    base.soft(false, `${outcome.message}, which was missing; review the new snapshot`).toBe(true);
    Object.assign(info, { _hasNonRetriableError: true });
  }
  return { pass: outcome.holds, message: () => failureMessage(outcome, isNot) };
}

/**
 * Returns a function that restores the running test's snapshot numbering to its current state. Outside a test, such as
 * in a global set-up, the returned function does nothing.
 */
function checkpoint(): () => void {
  try {
    return Numbering.of(test.info()).checkpoint();
  } catch {
    return () => {};
  }
}

const matchers: Record<string, Matcher<ExpectMatcherState>> = {
  toMatchSvgSnapshot(subject, first, second) {
    const [info, [own, options], negated] = [test.info(), withOptionalText(first, second), this.isNot];
    if (info.project.ignoreSnapshots) return { pass: !negated, message: () => "" };
    const [name, numbering] = [nameOf(info, own), Numbering.of(info)];
    const running = { ...storageOf(info, numbering.next(name, negated)), negated };
    const onFailure = () => void (negated || numbering.noteFailure(name));
    return runAssertion(this, subject, ["assert-snapshot", options], running, onFailure);
  },

  /** Wraps Playwright's `toPass` so that each attempt restarts the snapshot numbering where the first one started. */
  async toPass(callback, options) {
    const rewind = checkpoint();
    const attempt = base(() => {
      rewind();
      return (callback as () => unknown)();
    });
    try {
      await (this.isNot ? attempt.not : attempt).toPass(options as object);
      return { pass: !this.isNot, message: () => "" };
    } catch (error) {
      return { pass: this.isNot, message: () => (error as Error).message };
    }
  },
};
for (const [name, assertionOf] of Object.entries<(...args: unknown[]) => Assertion>(ASSERTIONS)) {
  matchers[name] = function (subject, ...args) {
    const running = { file: test.info().file, name: nameOf(test.info()), negated: this.isNot };
    return runAssertion(this, subject, assertionOf(...args), running);
  };
}

declare global {
  namespace PlaywrightTest {
    interface Matchers<R, T> extends SvgMatchers<T extends { evaluate: unknown } ? Promise<void> : R> {}
  }
}

export const expect: typeof base = base.extend(matchers) as typeof base;
