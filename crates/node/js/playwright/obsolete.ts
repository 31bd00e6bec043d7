/**
 * Reports obsolete snapshots, which no test takes any more. Playwright does not do this for its own snapshots.
 *
 * A worker runs only some of the tests. But it has loaded the whole test file, so it can tell which snapshots belong to
 * no test at all. Once a test has passed, the worker can also tell which of that test's snapshots were not requested.
 */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import type { TestInfo } from "@playwright/test";
import type { ObsoletePaths } from "../generated/results.js";
import { callNow } from "../native.js";
import { Numbering } from "./numbering.js";
import { storageOf } from "./storage.js";

/** The subset of Playwright's internal test loader that is used. It returns a file's already loaded suite. */
interface Loader {
  loadTestFile(file: string, config: unknown): Promise<{ allTests(): { titlePath(): string[] }[] }>;
}

/** Returns the titles of all tests in the running test's file, or `undefined` if Playwright does not expose them. */
async function titlesInFile(info: TestInfo): Promise<string[] | undefined> {
  try {
    const { testLoader } = createRequire(require.resolve("@playwright/test"))("playwright/lib/common");
    const suite = await (testLoader as Loader).loadTestFile(info.file, undefined);
    return suite.allTests().map((test) => test.titlePath().slice(1).join(" "));
  } catch {
    return undefined;
  }
}

/**
 * Returns whether the test skipped a step. Playwright officially tells only its reporters, so this reads a private
 * field, and returns true if that field is missing.
 */
function skipsSteps(info: TestInfo): boolean {
  const steps: Map<string, { info?: Pick<TestInfo, "annotations"> }> | undefined = Reflect.get(info, "_stepMap");
  return !steps || [...steps.values()].some((step) => step.info?.annotations.some(({ type }) => type === "skip"));
}

/** Returns true only for the first call with `key` in this test run, across all workers. */
function isFirst(info: TestInfo, key: string): boolean {
  const name = createHash("sha256").update(key).digest("hex").slice(0, 16);
  // The marker lasts for one run, because Playwright empties the output folder before each run.
  return mkdirSync(join(info.project.outputDir, ".jigsvg", name), { recursive: true }) !== undefined;
}

/** Prints the obsolete snapshots of a finished test and of its file. If the run updates snapshots, deletes them too. */
export async function reportObsolete(info: TestInfo): Promise<void> {
  const test = storageOf(info, "");
  const titles = existsSync(test.snapshots) && !info.project.ignoreSnapshots ? await titlesInFile(info) : undefined;
  if (!titles) return;
  const [own, project] = [info.titlePath.slice(1).join(" "), info.project.name];
  const projects = [...new Set(info.config.projects.map(({ name }) => name))];
  const isComplete = info.status === "passed" && info.expectedStatus === "passed" && !skipsSteps(info);
  const taken = isComplete ? [...Numbering.of(info).taken] : undefined;
  const tests = titles.flatMap((name) =>
    projects.map((one) => ({ name, project: one, taken: name === own && one === project ? taken : undefined })),
  );
  const within = isFirst(info, `${test.snapshots} ${info.file} ${project}`) ? "" : own;
  const request = { ...test, name: within, roll: { project, tests } };
  const { result } = callNow<ObsoletePaths>({ function: "obsolete-snapshots", arguments: [request], options: {} });
  for (const path of result.paths.map((one) => relative(process.cwd(), one))) {
    const message =
      test.update === "all" ? `removed the obsolete snapshot ${path}` : `obsolete snapshot: ${path}; -u removes it`;
    process.stdout.write(`${message}\n`);
  }
}
