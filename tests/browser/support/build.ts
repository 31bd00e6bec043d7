/** Global set-up for the browser tests: rebuilds the browser code if it is stale, then the binary that embeds it. */

import { execFileSync } from "node:child_process";
import { ROOT } from "./programs.ts";

export default function build(): void {
  for (const words of ["xtask player --if-stale", "build --quiet --bin jigsvg"]) {
    execFileSync("cargo", words.split(" "), { cwd: ROOT, stdio: "inherit" });
  }
}
