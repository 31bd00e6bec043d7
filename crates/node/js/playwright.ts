/** Playwright Test's `expect`, with the SVG matchers. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ExpectMatcherState, expect as base, test as baseTest } from "@playwright/test";
import { ASSERTIONS, type Assertion, type Outcome, type SvgMatchers, withOptionalText } from "./matchers/assertions.js";
import { failureWords } from "./matchers/expect.js";
import { type Locator, fileOf, fileOfLocator, isLocator } from "./matchers/subject.js";
import { type Test, call, callNow } from "./native.js";
import { Numbering } from "./playwright/numbering.js";
import { reportObsolete } from "./playwright/obsolete.js";
import { nameOf, storageOf, writesOnRequest } from "./playwright/storage.js";

/** The milliseconds between two looks at a locator. */
const INTERVAL = 100;

/** Playwright's `test`, which also reports obsolete snapshots. */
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

interface Verdict {
  pass: boolean;
  message(): string;
}

/** What `look` gives, once two looks give the same or the time is up. */
async function settled(look: () => Promise<string>, deadline: number): Promise<string> {
  for (let last = await look(); ;) {
    await setTimeout(INTERVAL);
    const next = await look();
    if (next === last || Date.now() > deadline) return next;
    last = next;
  }
}

/** Judges a locator again until the assertion comes out as expected, as Playwright's own matchers do. */
async function retried(state: ExpectMatcherState, locator: Locator, [command, options]: Assertion, running: Test) {
  const deadline = state.timeout === 0 ? Infinity : Date.now() + state.timeout;
  for (;;) {
    try {
      const svg = await settled(() => fileOfLocator(locator, [command, options], { timeout: state.timeout }), deadline);
      const { result } = await call<Outcome>({ function: command, arguments: [svg, running], options });
      if (result.holds !== state.isNot || Date.now() > deadline) return result;
    } catch (error) {
      // The page may not have drawn the elements yet.
      if ((error as { code?: string }).code !== "NoElement" || Date.now() > deadline) throw error;
      await setTimeout(INTERVAL);
    }
  }
}

/** `onFailure` is called if the assertion does not come out as expected. */
function judge(state: ExpectMatcherState, subject: unknown, assertion: Assertion, running: Test, onFailure = () => {}) {
  const [command, options] = assertion;
  const conclude = (outcome: Outcome) => {
    if (outcome.holds === state.isNot) onFailure();
    return verdictOf(outcome, state);
  };
  const rethrow = (error: unknown) => {
    onFailure();
    throw error;
  };
  if (isLocator(subject)) return retried(state, subject, assertion, running).then(conclude, rethrow);
  try {
    return conclude(callNow<Outcome>({ function: command, arguments: [fileOf(subject), running], options }).result);
  } catch (error) {
    return rethrow(error);
  }
}

function verdictOf(outcome: Outcome, { isNot }: ExpectMatcherState): Verdict {
  const info = test.info();
  // Playwright's report shows attachments of these names as one comparison.
  for (const [ending, file] of Object.entries({ expected: "expected", actual: "actual", diff: "difference" })) {
    const [path, number] = [outcome.folder && join(outcome.folder, `${file}.png`), info.errors.length + 1];
    if (path && existsSync(path))
      info.attachments.push({ name: `svg-${number}-${ending}.png`, contentType: "image/png", path });
  }
  if (outcome.status === "added" && !writesOnRequest(info)) {
    // As with Playwright's own snapshots, the test goes on and then fails, and a retry cannot make it pass.
    base.soft(false, `${outcome.message}, which was missing; look at it`).toBe(true);
    Object.assign(info, { _hasNonRetriableError: true });
  }
  return { pass: outcome.holds, message: () => failureWords(outcome, isNot) };
}

/** Gives a function that takes the running test's numbering back. Outside a test, as in a global set-up, there is none. */
function checkpoint(): () => void {
  try {
    return Numbering.of(test.info()).checkpoint();
  } catch {
    return () => {};
  }
}

type Matcher = (this: ExpectMatcherState, subject: unknown, ...given: unknown[]) => Verdict | Promise<Verdict>;

const matchers: Record<string, Matcher> = {
  toMatchSvgSnapshot(subject, first, second) {
    const [info, [own, options], negated] = [test.info(), withOptionalText(first, second), this.isNot];
    if (info.project.ignoreSnapshots) return { pass: !negated, message: () => "" };
    const [name, numbering] = [nameOf(info, own), Numbering.of(info)];
    const running = { ...storageOf(info, numbering.next(name, negated)), negated };
    const onFailure = () => void (negated || numbering.noteFailure(name));
    return judge(this, subject, ["assert-snapshot", options], running, onFailure);
  },

  /** Playwright's own, with each attempt starting from the same snapshot as the first. */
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
for (const [name, assertionOf] of Object.entries<(...given: unknown[]) => Assertion>(ASSERTIONS)) {
  matchers[name] = function (subject, ...given) {
    const running = { file: test.info().file, name: nameOf(test.info()), negated: this.isNot };
    return judge(this, subject, assertionOf(...given), running);
  };
}

declare global {
  namespace PlaywrightTest {
    interface Matchers<R, T> extends SvgMatchers<T extends { evaluate: unknown } ? Promise<void> : R> {}
  }
}

export const expect: typeof base = base.extend(matchers) as typeof base;
