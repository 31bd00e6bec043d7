/** A temporary project that imitates a user's: it is outside the repository, and has no Rust on its `PATH`. */

import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { test as base } from "../browser/support/fixtures.ts";
import { HEART, ROOT, SAMPLE, jigsvg } from "../browser/support/programs.ts";

const DIST = process.env["JIGSVG_DIST"] ?? join(ROOT, "target/debug/dist");
const VERSIONS: Record<string, string> = JSON.parse(
  readFileSync(join(ROOT, "tests/package.json"), "utf8"),
).devDependencies;

export const test = base.extend<{ project: Project }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that are wanted from this pattern.
  project: async ({}, use) => {
    const project = new Project();
    await use(project);
    rmSync(project.folder, { recursive: true });
  },
});

/** Returns the code block at `index` after `heading` in the documentation file `page`. */
export function example(page: string, heading: string, index = 0): string {
  const section = readFileSync(join(ROOT, "docs", page), "utf8").split(`# ${heading}\n`)[1]!;
  return [...section.matchAll(/```\w+\n(.*?)```/gs)][index]![1]!;
}

export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "jigsvg-"));
  readonly #env: Record<string, string | undefined>;

  constructor() {
    const path = (process.env["PATH"] ?? "").split(delimiter).filter((folder) => !existsSync(join(folder, "cargo")));
    // Drop the variables that would make the nested test runner think that it is a worker of this one, or runs in CI.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(CI$|GITHUB_|CARGO|JIGSVG_|TEST_|PW_|FORCE_COLOR|NODE_OPTIONS)/.test(name),
    );
    this.#env = {
      ...Object.fromEntries(inherited),
      PATH: [this.path(".venv/bin"), ...path].join(delimiter),
      NO_COLOR: "1",
    };
    jigsvg("render", SAMPLE, "--width", "600", "-o", this.path("photo"));
    this.ok("mv photo photo.jpg; ! command -v cargo");
    copyFileSync(join(ROOT, "docs/examples/chart.svg"), this.path("chart.svg"));
    copyFileSync(HEART, this.path("heart.svg"));
  }

  /** Installs the Node package from its tarball, and the npm packages `others` at the versions that the tests use. */
  installNode(...others: string[]): void {
    this.write("package.json", '{ "private": true }');
    const names = others.map((name) => `${name}@${VERSIONS[name] ?? "latest"}`).join(" ");
    this.ok(`npm install --prefer-offline --no-audit --no-fund ${DIST}/jigsvg-node-*.tgz ${names}`);
  }

  installPython(...others: string[]): void {
    this.ok(`python3 -m venv .venv; .venv/bin/pip install --quiet ${DIST}/jigsvg-*-abi3-*.whl ${others.join(" ")}`);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, text: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** Copies the file `name` from `tests/packages/inside` into the project, under the name `as`. */
  copy(name: string, as = name): void {
    this.write(as, readFileSync(join(ROOT, "tests/packages/inside", name), "utf8"));
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  /** Returns the sorted paths of the project's snapshot pictures, relative to the project's folder. */
  snapshots(): string[] {
    const all = readdirSync(this.folder, { recursive: true, encoding: "utf8" });
    return all.filter((name) => name.endsWith(".snap.png")).toSorted();
  }

  /** Runs the shell command `line` in the project, asserts that it exits with `status`, and returns its output. */
  ok(line: string, status = 0): string {
    const outcome = spawnSync("sh", ["-ec", `exec 2>&1; ${line}`], {
      cwd: this.folder,
      env: this.#env,
      encoding: "utf8",
    });
    expect(outcome.status, `${line}\n${outcome.stdout}`).toBe(status);
    return outcome.stdout;
  }

  fails(line: string): string {
    return this.ok(line, 1);
  }

  /**
   * Edits the chart, asserts that the test command `tests` fails, and then reviews, rejects and finally accepts the
   * change. `command` is the shell command that runs `jigsvg`.
   */
  changeReviewAndAccept(tests: string, command: string): void {
    this.write("chart.svg", this.read("chart.svg").replace("Figs", "Dates"));
    expect(this.fails(tests)).toMatch(/the text "Dates" \(line 15\) changed from "Figs"/);
    expect(this.fails(`${command} review`)).toContain("1 to look at");
    expect(this.read("review.html")).toContain("Dates");
    expect(this.ok(`${command} reject`)).toContain("1 rejected");
    const printed = /run: jigsvg (accept \S+)/.exec(this.fails(`CI=true ${tests}`))![1];
    expect(this.ok(`git init --quiet; git status --short --untracked-files .jigsvg; ${command} ${printed}`)).toMatch(
      /^accepted: /,
    );
    this.ok(`CI=true ${tests}; ${command} review`);
  }
}
