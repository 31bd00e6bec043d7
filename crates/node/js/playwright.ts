/** Playwright Test's `expect`, with the SVG matchers. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ExpectMatcherState, type TestInfo, expect as base, test } from "@playwright/test";
import { ASSERTIONS, type Assertion, type Outcome, type SvgMatchers, withOptionalText } from "./matchers/assertions.js";
import { failureWords } from "./matchers/expect.js";
import { type Locator, fileOf, fileOfLocator, isLocator } from "./matchers/subject.js";
import { type Test, type Update, call, callNow } from "./native.js";

/** The milliseconds between two looks at a locator. */
const INTERVAL = 100;

interface Verdict {
  pass: boolean;
  message(): string;
}

/** For each test, how many snapshots it has taken under each name. */
const counts = new WeakMap<TestInfo, Map<string, number>>();

function nameOf(info: TestInfo, own?: string): string {
  return [...info.titlePath.slice(1), own, info.project.name].filter(Boolean).join(" ");
}

function updateOf({ config }: TestInfo): Update {
  if (["all", "changed"].includes(config.updateSnapshots)) return "all";
  return config.updateSnapshots === "none" || process.env["CI"] ? "none" : "new";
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
      const inputs = [await settled(() => fileOfLocator(locator, command, { timeout: state.timeout }), deadline)];
      const { result } = await call<Outcome>({ command, inputs, options, test: running });
      if (result.holds !== state.isNot || Date.now() > deadline) return result;
    } catch (error) {
      // The page may not have drawn the elements yet.
      if ((error as { code?: string }).code !== "NoElement" || Date.now() > deadline) throw error;
      await setTimeout(INTERVAL);
    }
  }
}

function judge(state: ExpectMatcherState, subject: unknown, assertion: Assertion, running: Test) {
  const [command, options] = assertion;
  if (isLocator(subject)) return retried(state, subject, assertion, running).then((one) => verdictOf(one, state));
  return verdictOf(callNow<Outcome>({ command, inputs: [fileOf(subject)], options, test: running }).result, state);
}

function verdictOf(outcome: Outcome, { isNot }: ExpectMatcherState): Verdict {
  const info = test.info();
  // Playwright's report shows attachments of these names as one comparison.
  for (const [ending, file] of Object.entries({ expected: "expected", actual: "actual", diff: "difference" })) {
    const [path, number] = [outcome.folder && join(outcome.folder, `${file}.png`), info.errors.length + 1];
    if (path && existsSync(path))
      info.attachments.push({ name: `svg-${number}-${ending}.png`, contentType: "image/png", path });
  }
  // Unless it was asked to update, Playwright writes a missing snapshot and fails.
  const isUnasked = outcome.status === "added" && updateOf(info) === "new";
  const words = isUnasked ? `${outcome.message}, which was missing; look at it` : failureWords(outcome, isNot);
  return { pass: outcome.holds && !isUnasked, message: () => words };
}

type Matcher = (this: ExpectMatcherState, subject: unknown, ...given: unknown[]) => Verdict | Promise<Verdict>;

const matchers: Record<string, Matcher> = {
  toMatchSvgSnapshot(subject, first, second) {
    const [info, [own, options], negated] = [test.info(), withOptionalText(first, second), this.isNot];
    if (info.project.ignoreSnapshots) return { pass: !negated, message: () => "" };
    const [name, taken] = [nameOf(info, own), counts.get(info) ?? new Map<string, number>()];
    // `.not` compares with the snapshot that was taken last, or else with the first.
    const count = (taken.get(name) ?? 0) + (negated ? 0 : 1);
    counts.set(info, taken.set(name, count));
    const snapshots = dirname(info.snapshotPath("svg.png"));
    const running = { file: info.file, name: `${name} ${count || 1}`, snapshots, update: updateOf(info), negated };
    return judge(this, subject, ["assert-snapshot", options], running);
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
export { test };
