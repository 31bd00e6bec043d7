/** Measures the fraction of real-world SVGs that each renderer draws the same as Chromium. */

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { ROOT, jigsvg } from "../browser/support/programs.ts";
import { AGREEMENT, Reference, withKnownFonts } from "../browser/support/reference.ts";

const CORPUS = process.env["JIGSVG_CORPUS"];

/** The flags that set resvg's default and generic font families, since resvg ignores the system's font aliases. */
const RESVG_FAMILIES = Object.entries({
  "--font-family": "Liberation Serif",
  "--serif-family": "Liberation Serif",
  "--sans-serif-family": "Liberation Sans",
  "--monospace-family": "DejaVu Sans Mono",
}).flat();

const PEERS: Record<string, (input: string, output: string) => string[]> = {
  resvg: (input, output) => [...RESVG_FAMILIES, input, output],
  "rsvg-convert": (input, output) => [input, "-o", output],
};

const FOLDERS = { "Real SVGs": CORPUS && join(CORPUS, "real"), "Our own samples": join(ROOT, "tests/drawing") };

for (const [work, folder] of Object.entries(FOLDERS)) {
  test(work, async () => {
    if (!folder) return console.log(`| ${work} | needs JIGSVG_CORPUS | | | | |`);
    const [output, fonts] = [test.info().outputPath("drawn.png"), test.info().outputPath("fonts")];
    const [reference, env] = [await Reference.start(fonts), withKnownFonts(fonts)];
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".svg"));
    const agreeing: Record<string, number> = { jigsvg: 0, resvg: 0, "rsvg-convert": 0 };
    let silent = 0;
    for (const path of names.map((name) => join(folder, name))) {
      const { warnings } = JSON.parse(jigsvg("render", path, "--fonts", "web", "--json", "-o", output));
      const expected = await reference.draw(path, readFileSync(output));
      const agrees = async () => (await reference.differing(expected, readFileSync(output))).share <= AGREEMENT;
      if (await agrees()) agreeing["jigsvg"]!++;
      else if (warnings.length === 0) silent++;
      for (const [peer, words] of Object.entries(PEERS)) {
        const { error, status } = spawnSync(peer, words(path, output), { env });
        if (error) throw error;
        if (status === 0 && (await agrees())) agreeing[peer]!++;
      }
    }
    await reference.stop();
    const share = (name: string) => `${agreeing[name]} of ${names.length}`;
    const verdict = agreeing["jigsvg"]! >= 0.95 * names.length && silent === 0 ? "met" : "**missed**";
    for (const peer of Object.keys(PEERS)) {
      const ours = `${share("jigsvg")}, ${silent} wrong in silence`;
      console.log(
        `| ${work} as in Chromium | ${ours} | ${peer} | ${share(peer)} | | ≥ 95%, none in silence, ${verdict} |`,
      );
    }
  });
}
