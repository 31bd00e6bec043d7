import { expect, heard, test } from "./support/fixtures.ts";
import { jigsvg } from "./support/programs.ts";
import { MODULE, type Site } from "./support/site.ts";
import { ELEMENT, FILE } from "./support/table.ts";

const MAP = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><rect width="600" height="400" fill="#08f"/>
  <g stroke="#000" stroke-width="4">
    <path class="land" d="M30 30H219V350H30z" fill="red"><title>&lt;img src=x onerror=alert(1)> West</title></path>
    <g class="land" aria-label="East" fill="gold"><path d="M220 30H420V200H220z"/><path d="M220 200H420V350H220z"/></g>
    <circle class="land" cx="520" cy="200" r="55" fill="pink"><title>Island</title></circle>
  </g></svg>`;

const NAMES = ["<img src=x onerror=alert(1)> West", "East", "Island"];

const PAGES: Record<string, (site: Site) => [string, string]> = {
  file(site) {
    jigsvg("cut", site.path("map.svg"), "--shapes", ".land", "-o", site.path("puzzle.svg"));
    return [site.url("puzzle.svg"), FILE];
  },
  module: (site) => [site.page(`${MODULE}<jig-svg src="map.svg" shapes=".land"></jig-svg>`), ELEMENT],
  script(site) {
    const script = '<script src="/repository/crates/player/dist/jigsvg.script.js"></script>';
    return [site.page(`${script}<jig-svg src="map.svg" shapes=".land" board="lock"></jig-svg>`), ELEMENT];
  },
};

for (const [kind, pageOf] of Object.entries(PAGES)) {
  test(`a map with an island is finished, and its names are shown, as a ${kind}`, async ({ site, open, page }) => {
    site.write("map.svg", MAP);
    let table = await open(...pageOf(site));
    const [tag, spoken] = [page.locator(".name-tag"), page.locator("[aria-live]").first()];
    await table.place(2);
    await expect(tag).toHaveText("Island");
    await expect(spoken).toHaveText("Island. In place. 1 of 3.");
    await table.place(0);
    await expect(tag).toHaveText(NAMES[0]!);
    expect((await heard(page, "drop")).at(-1)).toMatchObject({ pieces: [0], names: [NAMES[0]] });
    await expect(tag).toHaveCount(0);

    table = await open(...pageOf(site));
    expect(await table.isSolved()).toBe(false);
    await table.place(1);
    await expect(spoken).toContainText("East. Solved!");
    expect(await heard(page, "solved")).toMatchObject([{ pieces: [0, 1, 2], names: NAMES }]);
  });
}

test("the element's shapes, colour lines and traced figures make puzzles that verify", async ({ site, open, page }) => {
  site.write("map.svg", MAP);
  site.photo();
  const ring = '<circle cx="9" cy="9" r="7" fill="none" stroke="#000"/>';
  site.write("ring.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 18 18">${ring}</svg>`);
  const cut = async (attributes: string) => {
    await open(site.page(`${MODULE}<jig-svg ${attributes}></jig-svg>`), ELEMENT);
    site.write("saved.svg", (await page.evaluate("document.querySelector('jig-svg').toSvg()")) as string);
    jigsvg("verify", site.path("saved.svg"));
    return JSON.parse(/<metadata>(.*?)<\/metadata>/s.exec(site.read("saved.svg"))![1]!);
  };
  const map = await cut('src="map.svg" shapes="land" crop="100,0,350,400"');
  expect(map).toMatchObject({ version: 1, picture: { width: 350, height: 400 }, pieces: { length: 2 } });
  const photo = await cut('src="photo.png" cells="picture" pieces="60" figure="ring.svg@20%,30%; star@80%,60%"');
  expect(photo.options).toMatchObject({ cells: "picture", placedFigures: ["20%,30%", "80%,60%"] });
});

test("the element cuts for a real size as the command does", async ({ site, open, page }) => {
  site.photo();
  jigsvg("cut", site.path("photo.png"), "--pieces=54", "--size=150mm", "--kerf=0.25", "-o", site.path("puzzle.svg"));
  await open(site.page(`${MODULE}<jig-svg src="photo.png" pieces="54" size="150mm" kerf="0.25"></jig-svg>`), ELEMENT);
  const saved = (await page.evaluate("document.querySelector('jig-svg').toSvg()")) as string;
  const [ours, theirs] = [saved, site.read("puzzle.svg")].map((text) =>
    JSON.parse(/<metadata>(.*?)<\/metadata>/s.exec(text)![1]!),
  );
  expect(ours).toMatchObject({ edges: theirs.edges, options: { size: "150mm", kerf: 0.25 } });
});

test("the module loads the steering code only for a cut that needs it", async ({ site, open, page }) => {
  site.photo();
  await page.route("**/jigsvg.steering.js", (route) => route.abort());
  await open(site.page(`${MODULE}<jig-svg src="photo.png" pieces="6" crop="1:1"></jig-svg>`), ELEMENT);
  await page.goto(site.page(`${MODULE}<jig-svg src="photo.png" word="Al"></jig-svg>`));
  await expect
    .poll(() => heard(page, "error"))
    .toMatchObject([{ message: expect.stringContaining("jigsvg.steering.js did not load") }]);
});
