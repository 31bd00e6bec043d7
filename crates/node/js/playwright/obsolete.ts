/**
 * Reporting the snapshots that no test takes any more, which Playwright does not do for its own.
 *
 * A worker sees only a part of a run. But it has loaded the whole file of tests, so it knows which snapshots belong to
 * no test at all. When a test has passed, it also knows which of that test's snapshots were not asked for.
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

/** As much of Playwright's loader as is used. It gives the suite that it has loaded already. */
interface Loader {
  loadTestFile(file: string, config: unknown): Promise<{ allTests(): { titlePath(): string[] }[] }>;
}

/** The title of every test in the running test's file, or nothing if this version of Playwright does not tell. */
async function titlesInFile(info: TestInfo): Promise<string[] | undefined> {
  try {
    const { testLoader } = createRequire(require.resolve("@playwright/test"))("playwright/lib/common");
    const suite = await (testLoader as Loader).loadTestFile(info.file, undefined);
    return suite.allTests().map((test) => test.titlePath().slice(1).join(" "));
  } catch {
    return undefined;
  }
}

/** Whether the test has skipped a step, or may have: Playwright tells only its reporters. */
function skipsSteps(info: TestInfo): boolean {
  const steps: Map<string, { info?: Pick<TestInfo, "annotations"> }> | undefined = Reflect.get(info, "_stepMap");
  return !steps || [...steps.values()].some((step) => step.info?.annotations.some(({ type }) => type === "skip"));
}

/** Whether this is the first time in this run that any worker has asked about `key`. */
function isFirst(info: TestInfo, key: string): boolean {
  const name = createHash("sha256").update(key).digest("hex").slice(0, 16);
  // Playwright empties this folder before each run.
  return mkdirSync(join(info.project.outputDir, ".jigsvg", name), { recursive: true }) !== undefined;
}

/** Reports the obsolete snapshots of a test that has ended and of its file, or removes them in a run that updates. */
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
    const words =
      test.update === "all" ? `removed the obsolete snapshot ${path}` : `obsolete snapshot: ${path}; -u removes it`;
    process.stdout.write(`${words}\n`);
  }
}
