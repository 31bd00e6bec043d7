import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Route } from "@playwright/test";
import { expect, heard, mouse, recordEvents, tableIn, test } from "./support/fixtures.ts";
import { HEART, ROOT, SAMPLE, jigsvg } from "./support/programs.ts";
import { MODULE, Site } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const element = "document.querySelector('jig-svg')";

function cutOf(svg: string): unknown {
  const { edges, pieces, rules } = JSON.parse(/<metadata>(.*?)<\/metadata>/s.exec(svg)![1]!);
  return { edges, pieces, rules };
}

for (const options of [
  { pieces: "24", seed: "7" },
  { grid: "5x4", cells: "hex", tabs: "classic", rotation: "60" },
  { pieces: "31", cells: "voronoi", jitter: "1", "max-size": "500" },
  { pieces: "20", mask: "heart.png" },
  { pieces: "20", mask: "heart.png", fit: "contain", invert: "" },
  { pieces: "48", figures: "3", cells: "hex", seed: "2" },
  { pieces: "12", src: "unsized.svg" },
  { pieces: "20", crop: "1:1", mask: "heart.png", "max-size": "300" },
  { pieces: "60", crop: "10%,20,80%,360", word: "Zoë@50%,70%", keep: "20%,10%,60,50", figure: "cat@70%,25%,12%,30" },
]) {
  test(`cutting with ${JSON.stringify(options)} gives the command line's cut`, async ({ site, open, page }) => {
    site.photo();
    jigsvg("render", HEART, "--width", "300", "-o", site.path("heart.png"));
    site.write("unsized.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 480"><circle r="400"/></svg>');
    const { src = "photo.png", ...rest } = options;
    const entries = Object.entries(rest);
    const attributes = entries.map(([name, value]) => `${name}="${value}"`).join(" ");
    await open(site.page(`${MODULE}<jig-svg src="${src}" ${attributes}></jig-svg>`), ELEMENT);
    site.write("browser.svg", (await page.evaluate(`${element}.toSvg()`)) as string);
    const flags = entries.map(
      ([name, value]) => `--${name}${value && `=${name === "mask" ? site.path(value) : value}`}`,
    );
    expect(cutOf(site.read("browser.svg"))).toEqual(cutOf(jigsvg("cut", site.path(src), ...flags, "-o", "-")));
    jigsvg("verify", site.path("browser.svg"));
  });
}

test("a picture that is shrunk gets the command line's kind of tile", async ({ site, open, page }) => {
  // Thin lines in many colours count as flat artwork at full size, but no longer do once they are downscaled.
  const lines = Array.from(
    { length: 100 },
    (_, at) => `<path d="M${at * 12} 0h5v800h-5z" fill="hsl(${at * 7},90%,40%)"/>`,
  );
  const noise =
    '<filter id="f"><feTurbulence baseFrequency=".02"/></filter><rect width="1200" height="800" filter="url(#f)"/>';
  for (const [name, content, kind] of [
    ["artwork", `<g transform="skewX(45) translate(-400)" shape-rendering="crispEdges">${lines.join("")}</g>`, "png"],
    ["photo", noise, "jpeg"],
  ]) {
    site.write("source.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="800">${content}</svg>`);
    jigsvg("render", site.path("source.svg"), "-o", site.path(`${name}.png`));
    await open(site.page(`${MODULE}<jig-svg src="${name}.png" pieces="6" max-size="330"></jig-svg>`), ELEMENT);
    const files = [
      (await page.evaluate(`${element}.toSvg()`)) as string,
      jigsvg("cut", site.path(`${name}.png`), "--pieces=6", "--max-size=330", "-o", "-"),
    ];
    expect(
      files.map((file) => /href="data:image\/(\w+)/.exec(file)?.[1]),
      name,
    ).toEqual([kind, kind]);
  }
});

test("a file that the element saves holds nothing that its mask hides", async ({ site, open, page }) => {
  const svg = (content: string) => `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400">${content}</svg>`;
  const hole = "M220 160h160v80H220z";
  site.write("secret.svg", svg(`<path d="M0 0h600v400H0z" fill="teal"/><path d="${hole}" fill="magenta"/>`));
  site.write("mask.svg", svg(`<path d="M0 0h600v400H0z${hole}" fill-rule="evenodd"/>`));
  const magentaInTiles = async (attributes: string) => {
    await open(site.page(`${MODULE}<jig-svg src="secret.svg" pieces="12" ${attributes}></jig-svg>`), ELEMENT);
    const file = (await page.evaluate(`${element}.toSvg()`)) as string;
    const tiles = [...file.matchAll(/href="data:image\/\w+;base64,([^"]+)/g)].map(([, data]) => data!);
    return page.evaluate(async (all) => {
      let count = 0;
      for (const data of all) {
        const tile = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (one) => one.charCodeAt(0))]));
        const context = new OffscreenCanvas(tile.width, tile.height).getContext("2d")!;
        context.drawImage(tile, 0, 0);
        count += context
          .getImageData(0, 0, tile.width, tile.height)
          .data.filter((red, at) => at % 4 === 0 && red > 60).length;
      }
      return count;
    }, tiles);
  };
  expect(await magentaInTiles("")).toBeGreaterThan(10_000);
  expect(await magentaInTiles('mask="mask.svg"')).toBe(0);
});

test("solving counts its moves, as on the command line", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  await open(site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`), ELEMENT);
  await page.evaluate(`${element}.solve()`);
  const { moves } = (await heard(page, "solved"))[0]!;
  expect(moves).toBe(12);
  expect(jigsvg("solve", site.path("puzzle.svg"), "-o", "-")).toContain(`"moves":${moves}}`);
});

test("the script file cuts to a mask, plays and resumes under the documented policy", async ({ site, open, page }) => {
  site.photo();
  site.write("heart.svg", readFileSync(HEART));
  site.headers["content-security-policy"] = /^Content-Security-Policy: (.*)$/m.exec(
    readFileSync(join(ROOT, "docs/embedding.md"), "utf8"),
  )![1]!;
  const complaints: string[] = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  const url = site.page(
    '<script src="/repository/crates/player/dist/jigsvg.script.js"></script><jig-svg src="photo.png" pieces="8" mask="heart.svg"></jig-svg>',
  );
  const table = await open(url, ELEMENT);
  await table.place(0, 1, 2);
  const regions = await table.regions();
  await open(url, ELEMENT);
  expect(await table.regions()).toEqual(regions);
  expect(complaints).toEqual([]);
});

test("its methods save, solve, restart and load", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const table = await open(site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`), ELEMENT);
  await table.place(0, 1);
  const regions = await table.regions();
  await page.evaluate(`saved = ${element}.save(); ${element}.solve()`);
  expect(await heard(page, "solved")).toMatchObject([{ human: false }]);
  await page.evaluate(`${element}.restart()`);
  expect([await table.isSolved(), (await table.regions()).length]).toEqual([false, 12]);
  await page.evaluate(`${element}.load(saved)`);
  expect(await table.regions()).toEqual(regions);
  await expect(page.evaluate(`${element}.load(saved.replace('"version":1', '"version":9'))`)).rejects.toThrow("newer");
});

test("a new seed starts that puzzle, and the same one restarts nothing", async ({ site, open, page }) => {
  site.photo();
  const table = await open(site.page(`${MODULE}<jig-svg src="photo.png" grid="3x2" seed="1"></jig-svg>`), ELEMENT);
  await table.place(0, 1);
  await page.evaluate(`${element}.seed = 1; ${element}.src = "photo.png"`);
  expect(await table.regions()).toHaveLength(5);
  await page.evaluate(`${element}.seed = 2`);
  await expect.poll(() => heard(page, "ready")).toHaveLength(2);
  expect(await table.regions()).toHaveLength(6);
});

test("a game on a shape is not resumed on that shape inverted", async ({ site, open, page }) => {
  site.photo();
  site.write("heart.svg", readFileSync(HEART));
  const shaped = '<jig-svg src="photo.png" pieces="12" mask="heart.svg" fit="contain"></jig-svg>';
  const table = await open(site.page(MODULE + shaped), ELEMENT);
  await table.place(0);
  const before = cutOf((await page.evaluate(`${element}.toSvg()`)) as string);
  await page.evaluate(`${element}.toggleAttribute("invert")`);
  await expect.poll(() => heard(page, "ready")).toHaveLength(2);
  expect(cutOf((await page.evaluate(`${element}.toSvg()`)) as string)).not.toEqual(before);
});

test("a save-key carries a game to another page, and two copies stay apart", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const copy = (attributes: string) => `<jig-svg src="puzzle.svg" style="height:380px" ${attributes}></jig-svg>`;
  const first = await open(site.page(MODULE + copy('save-key="mine"') + copy("")), ELEMENT);
  const second = await tableIn(
    page,
    mouse(page),
    "document.querySelectorAll('jig-svg')[1].shadowRoot.firstChild",
  ).ready();
  await first.place(0, 1);
  expect(await second.regions()).toHaveLength(12);
  await open(site.page(MODULE + copy('save-key="mine"'), "other.html"), ELEMENT);
  expect(await first.regions()).toHaveLength(11);
});

test("it loads only when it nears the screen", async ({ site, page }) => {
  site.cut("puzzle.svg");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(site.page(`${MODULE}<div style="height:5000px"></div><jig-svg src="puzzle.svg"></jig-svg>`), {
    waitUntil: "networkidle",
  });
  expect(requests).not.toContain(site.url("puzzle.svg"));
  await page.mouse.wheel(0, 6000);
  await expect(page.locator(".jigsvg-region")).toHaveCount(12);
});

test("it runs nothing from a puzzle file", async ({ site, open, page }) => {
  site.cut("puzzle.svg", "--title", "</title><script>ran=1</script>");
  const hostile = site
    .read("puzzle.svg")
    .replace("<svg ", '<svg onload="ran=1" ')
    .replaceAll("<image ", '<image onload="ran=1" ')
    .replace("<title>", '<script>ran=1</script><foreignObject id="theirs"/><title>');
  site.write("hostile.svg", hostile);
  const table = await open(site.page(`${MODULE}<jig-svg src="hostile.svg"></jig-svg>`), ELEMENT);
  await table.place(0);
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect(await table.look((root) => root.querySelectorAll("script, [onload], #theirs").length)).toBe(0);
});

test("a failed load names the address and the cause, and fires an error", async ({ site, page }) => {
  site.cut("puzzle.svg");
  site.photo();
  site.write("stripped.svg", site.read("puzzle.svg").replace(/<metadata>.*<\/metadata>/s, ""));
  site.write("notes.txt", "no picture");
  site.write("empty.jpg", "");
  site.write("bomb.svgz", gzipSync(Buffer.alloc(129 << 20)));
  site.write("login.jpg", "<!DOCTYPE html><title>Log in</title><p>to see jigsvg <svg></svg>");
  site.write("blank.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  const halves = { "half.svg": site.path("puzzle.svg"), "half.png": site.path("photo.png"), "half-drawn.svg": SAMPLE };
  for (const [name, path] of Object.entries(halves))
    site.write(name, readFileSync(path).subarray(0, statSync(path).size / 2));
  await page.route("**/broken.jpg", (route) => route.fulfill({ status: 503 }));
  const elsewhere = await new Site(site.folder).start();
  const causes = {
    [elsewhere.url("puzzle.svg")]: /:\d+\/puzzle.svg could not be read.*CORS/,
    "stripped.svg": /stripped.svg.*optimiser/,
    "missing.svg": /404 for the file \/missing.svg; check the address/,
    "broken.jpg": /503 for the file \/broken.jpg; the server has failed/,
    "notes.txt": /notes.txt is neither a puzzle nor a picture/,
    "empty.jpg": /empty.jpg is empty/,
    "bomb.svgz": /bomb.svgz inflates to more than the inflated-bytes limit/,
    "login.jpg": /login.jpg is an HTML page/,
    "half.svg": /half.svg is truncated/,
    "half.png": /half.png is truncated/,
    "half-drawn.svg": /half-drawn.svg is truncated/,
    'photo.png" mask="missing.png': /404 for the mask \/missing.png/,
    'photo.png" mask="half.png': /mask \/half.png is truncated/,
    'photo.png" mask="blank.svg': /mask \/blank.svg cannot be used/,
    'puzzle.svg" tabs="odd': /tabs/,
    'puzzle.svg" strings="login.jpg': /strings \/login.jpg is an HTML page/,
  };
  for (const [src, cause] of Object.entries(causes)) {
    await page.goto(
      site.page(
        `<script>addEventListener("jigsvg:error",(event)=>told=event.detail.message)</script>${MODULE}<jig-svg src="${src}"></jig-svg>`,
      ),
    );
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await page.evaluate("told")).toMatch(cause);
  }
  elsewhere.stop();
});

test("it shows that it is loading", async ({ site, page }) => {
  site.cut("puzzle.svg");
  const held = new Promise<Route>((resolve) => void page.route("**/puzzle.svg", resolve));
  await page.goto(site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`));
  await expect(page.getByText("Loading the puzzle")).toBeVisible();
  await (await held).continue();
  await expect(page.getByRole("application")).toBeVisible();
  await expect(page.getByText("Loading the puzzle")).toHaveCount(0);
});

test("it tells a puzzle from a picture by its metadata", async ({ site, open, page }) => {
  site.cut("puzzle.html");
  const content = '<metadata>{"by":"not jigsvg"}</metadata><text data-pieces="32" y="50">jigsvg-region</text>';
  site.write("chess.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200">${content}</svg>`);
  for (const [src, pieces] of [
    ["chess.svg", 6],
    ["puzzle.html", 12],
  ] as const) {
    await open(site.page(`${MODULE}<jig-svg src="${src}" grid="3x2"></jig-svg>`), ELEMENT);
    await expect(page.locator(".jigsvg-region")).toHaveCount(pieces);
  }
});

test("it cuts an SVG with a foreignObject, and plays a file, under Trusted Types", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const label = '<div xmlns="http://www.w3.org/1999/xhtml" style="height:200px;background:#f00"></div>';
  const content = `<foreignObject width="300" height="200">${label}</foreignObject>`;
  site.write("labelled.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200">${content}</svg>`);
  site.headers["content-security-policy"] = "require-trusted-types-for 'script'; trusted-types 'none'";
  for (const src of ["puzzle.svg", "labelled.svg"]) {
    const table = await open(site.page(`${MODULE}<jig-svg src="${src}" grid="4x3"></jig-svg>`), ELEMENT);
    await table.place(0, 1);
    expect(await table.regions()).toHaveLength(11);
  }
  site.write("saved.svg", (await page.evaluate(`${element}.solve(); ${element}.toSvg()`)) as string);
  jigsvg("render", site.path("saved.svg"), "-o", site.path("saved.png"));
  expect([...site.pixels("saved.png").subarray(0, 4)]).toEqual([255, 0, 0, 255]);
});

test("its script weighs under 576 KB gzipped", () => {
  expect(gzipSync(readFileSync(join(ROOT, "crates/player/dist/jigsvg.js"))).length).toBeLessThan(576_000);
});

test("removing it frees its listeners and its DOM", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const table = await open(site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`), ELEMENT);
  const session = await page.context().newCDPSession(page);
  const cycle = async (times: number) => {
    for (let done = 0; done < times; done++) {
      await page.evaluate(`${element}.outerHTML = '<jig-svg src="puzzle.svg"></jig-svg>'`);
      await table.ready();
    }
    await page.waitForTimeout(200);
    for (let passes = 0; passes < 3; passes++) await session.send("HeapProfiler.collectGarbage");
    return session.send("Memory.getDOMCounters");
  };
  const [few, many] = [await cycle(2), await cycle(10)];
  expect(many.jsEventListeners).toBeLessThan(few.jsEventListeners * 1.5);
  expect(many.nodes).toBeLessThan(few.nodes * 1.5);
});

test("importing it on a server does not throw", () => {
  const code = `import("${join(ROOT, "crates/player/dist/jigsvg.js")}").then((module) => console.log(typeof module.JigSvg))`;
  expect(execFileSync(process.execPath, ["-e", code], { encoding: "utf8" })).toBe("function\n");
});

test("an element with no source says so after a wait, and still plays once it has one", async ({ site, page }) => {
  site.cut("puzzle.svg");
  await page.addInitScript(recordEvents);
  const late = `<script>setTimeout(() => late.setAttribute("src", "puzzle.svg"), 1000)</script>`;
  await page.goto(site.page(`${MODULE}<jig-svg scr="puzzle.svg"></jig-svg><jig-svg id="late"></jig-svg>${late}`));
  await expect(page.getByRole("alert")).toContainText("no src or table", { timeout: 15_000 });
  expect(await heard(page, "error")).toHaveLength(1);
  await page.evaluate("document.querySelector('jig-svg').src = 'puzzle.svg'");
  await expect.poll(() => heard(page, "ready")).toHaveLength(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
