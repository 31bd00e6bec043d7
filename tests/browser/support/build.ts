/** Before the browser tests: the browser code is rebuilt if it is stale, and then the command line that embeds it. */

import { execFileSync } from "node:child_process";
import { ROOT } from "./programs.ts";

export default function build(): void {
  for (const words of ["xtask player --if-stale", "build --quiet --bin jigsvg"]) {
    execFileSync("cargo", words.split(" "), { cwd: ROOT, stdio: "inherit" });
  }
}
