import { execFileSync } from "node:child_process";
import { ROOT } from "./programs.ts";

export default function build(): void {
  execFileSync("cargo", ["build", "--quiet", "--workspace", "--bin", "jigsvg"], { cwd: ROOT, stdio: "inherit" });
}
