/** Locates and runs the external programs that the browser tests and benchmarks use. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = process.env["JIGSVG_ROOT"] ?? fileURLToPath(new URL("../../..", import.meta.url));
export const SAMPLE = join(ROOT, "docs/examples/balloons.svg");
export const HEART = join(ROOT, "docs/examples/heart.svg");

export const BINARY =
  process.env["JIGSVG_BINARY"] ?? resolve(ROOT, process.env["CARGO_TARGET_DIR"] ?? "target", "debug/jigsvg");

/** Returns whether `cargo xtask test` found any of `programs` missing, so that tests that need it can be skipped. */
export function lacks(...programs: string[]): boolean {
  return (process.env["JIGSVG_WITHOUT"] ?? "").split(",").some((missing) => programs.includes(missing));
}

export const CHROMIUM = {
  executablePath: lacks("chromium") ? "" : which("chromium"),
  chromiumSandbox: false,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};

export function which(program: string): string {
  const found = (process.env["PATH"] ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!found) throw new Error(`${program} is not installed; \`cargo xtask test\` installs it`);
  return found;
}

/** Runs `jigsvg` with the arguments `words`, and returns its standard output. Throws if the command fails. */
export function jigsvg(...words: string[]): string {
  return execFileSync(BINARY, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Runs `jigsvg` with the arguments `words`, and returns its exit status. */
export function status(...words: string[]): number | null {
  return spawnSync(BINARY, words).status;
}

/** Runs the shell command `line` in `folder`, with `jigsvg` on the `PATH`, and returns its standard output. */
export function shell(folder: string, line: string): string {
  const env = { ...process.env, CARGO_TARGET_DIR: "target", PATH: dirname(BINARY) + delimiter + process.env["PATH"] };
  return execFileSync("sh", ["-ec", line], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}
