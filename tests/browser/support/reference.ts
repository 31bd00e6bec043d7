/** Renders SVGs in Chromium, as the reference against which other renderers are compared. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Browser, type Page, chromium } from "@playwright/test";
import { CHROMIUM } from "./programs.ts";

/** One font file from each font family that must be installed for the reference renderings. */
export const FONT_FILES = [
  // jigsvg embeds version 2 of Liberation. Version 1 is hinted differently.
  "/usr/share/fonts/truetype/liberation2/LiberationSans-Regular.ttf",
  "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
];

/** Two renderings count as equal if at most this fraction of their non-background pixels differ. */
export const AGREEMENT = 0.02;

const STAND_INS = [
  ...["Arial", "Helvetica", "sans-serif", "sans", "system-ui"].map((name) => [name, "Liberation Sans"]),
  ...["Times New Roman", "Times", "serif"].map((name) => [name, "Liberation Serif"]),
  ...["Courier New", "Courier"].map((name) => [name, "Liberation Mono"]),
  ["monospace", "DejaVu Sans Mono"],
];

const ADDRESS = "http://127.0.0.1/reference.svg";

/**
 * Writes a fontconfig file into `folder` that selects the same fonts on every machine. Returns the environment
 * variables that make a program use that file.
 */
export function withKnownFonts(folder: string): Record<string, string> {
  const settings = [
    ...FONT_FILES.map((file) => `<dir>${dirname(file)}</dir>`),
    `<cachedir>${folder}</cachedir>`,
    ...STAND_INS.map(
      ([name, font]) =>
        `<alias binding="same"><family>${name}</family><prefer><family>${font}</family></prefer></alias>`,
    ),
    '<match><edit name="family" mode="append_last"><string>Liberation Sans</string></edit></match>',
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "fonts.conf"), `<fontconfig>${settings.join("\n")}</fontconfig>`);
  return { ...process.env, FONTCONFIG_FILE: join(folder, "fonts.conf") };
}

interface Difference {
  pixels: number;
  share: number;
}

export class Reference {
  readonly #browser: Browser;
  readonly #shown: Page;
  readonly #judge: Page;

  private constructor(browser: Browser, shown: Page, judge: Page) {
    [this.#browser, this.#shown, this.#judge] = [browser, shown, judge];
  }

  static async start(folder: string): Promise<Reference> {
    const args = [...CHROMIUM.args, "--force-color-profile=srgb", "--disable-lcd-text"];
    const browser = await chromium.launch({ ...CHROMIUM, args, env: withKnownFonts(folder) });
    return new Reference(browser, await browser.newPage(), await browser.newPage());
  }

  stop(): Promise<void> {
    return this.#browser.close();
  }

  /**
   * Renders the SVG at `path` in Chromium, and returns a PNG of the same size as the PNG `like`. Scripts and network
   * requests are blocked, and animations are skipped to their end.
   */
  async draw(path: string, like: Buffer, colorScheme: "light" | "dark" = "light"): Promise<Buffer> {
    // Read as Latin-1, which round-trips every byte unchanged, whatever the file's real encoding.
    const text = readFileSync(path, "latin1");
    const named = text.includes("xmlns=") ? text : text.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
    const headers = {
      "content-type": "image/svg+xml",
      "content-security-policy": "default-src data:; style-src 'unsafe-inline'",
    };
    const page = this.#shown;
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: like.readUInt32BE(16), height: like.readUInt32BE(20) });
    await page.route(ADDRESS, (route) => route.fulfill({ headers, body: Buffer.from(named, "latin1") }), { times: 1 });
    await page.goto(ADDRESS);
    await page.evaluate(settle);
    // Capture through the DevTools protocol, because Playwright's own screenshot needs an HTML document.
    const session = await page.context().newCDPSession(page);
    const { data } = await session.send("Page.captureScreenshot");
    await session.detach();
    return Buffer.from(data, "base64");
  }

  /** Returns the number of pixels that differ between two PNGs, and its ratio to their non-background pixels. */
  differing(a: Buffer, b: Buffer): Promise<Difference> {
    return this.#judge.evaluate(differingInk, [a.toString("base64"), b.toString("base64")]);
  }
}

async function settle(): Promise<void> {
  if (document.querySelector("parsererror")) throw new Error("Chromium cannot read the SVG");
  await document.fonts.ready;
  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
    else animation.finish();
  }
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

/**
 * Compares two base64 PNGs, and returns the number of differing pixels and its ratio to the "ink": the pixels that
 * differ from a picture's median colour. Dividing by the ink keeps a large empty background from masking a wrong label.
 * Both pictures are first flattened on white and blurred, so that anti-aliasing does not count.
 */
async function differingInk(files: string[]): Promise<Difference> {
  const [BLUR, LEVELS, LEAST_INK] = [1.5, 28, 400];
  const pictures = await Promise.all(
    files.map(async (file) => createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob())),
  );
  const { width, height } = pictures[0]!;
  const [a, b] = pictures.map((picture) => {
    const context = new OffscreenCanvas(width, height).getContext("2d")!;
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.filter = `blur(${BLUR}px)`;
    context.drawImage(picture, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const channels = [0, 1, 2].map((channel) => data.filter((_, index) => index % 4 === channel));
    const medians = channels.map((levels) => levels.toSorted()[levels.length >> 1]!);
    const isInk = (pixel: number) => channels.some((levels, at) => Math.abs(levels[pixel]! - medians[at]!) > LEVELS);
    return { channels, isInk };
  });
  let [ink, differing] = [0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (a!.isInk(pixel) || b!.isInk(pixel)) ink++;
    if (a!.channels.some((levels, at) => Math.abs(levels[pixel]! - b!.channels[at]![pixel]!) > LEVELS)) differing++;
  }
  return { pixels: differing, share: differing / Math.max(ink, LEAST_INK) };
}
