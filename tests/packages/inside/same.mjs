import { readFileSync, writeFileSync } from "node:fs";
import * as jigsvg from "jigsvg-node";

const options = { pieces: 20, cells: "hex", tabSize: 0.2, seed: 7, title: "<Größe>", fit: "contain" };
const puzzle = await jigsvg.cut(readFileSync("photo.jpg"), { ...options, mask: readFileSync("heart.svg", "utf8") });
await puzzle.save("node/puzzle.svg");
await puzzle.save("node/puzzle.html");
const six = await jigsvg.cut("photo.jpg", { grid: "3x2", static: true });
await jigsvg.exportPuzzle(six, {
  pieces: "node/pieces",
  atlas: "node/atlas.png",
  cutLines: "node/laser.svg",
  size: "12in",
});
await (await jigsvg.render("chart.svg", { scale: 2, fonts: "web" })).save("node/chart.png");
await (await jigsvg.mask("photo.jpg", "heart.svg", { size: "90x60", format: "svg" })).save("node/masked.svg");
const answers = await Promise.all([
  jigsvg.exportPuzzle(six, {
    print: "node/print.pdf",
    picture: readFileSync("photo.jpg"),
    cutLines: "node/laser.dxf",
    marks: true,
    size: "5cm",
    outlines: "node/outlines",
    kerf: 0.2,
    leastNeck: 1,
  }),
  jigsvg.verify(six),
  jigsvg.check("chart.svg"),
  jigsvg.inspect("chart.svg", { select: "text" }),
  jigsvg.coverage("chart.svg", { rect: [0, 0, 99, 99], background: "white" }),
  jigsvg.diff("chart.svg", "heart.svg", { ignore: [{ x: 0, y: 0, width: 9, height: 9 }] }),
  jigsvg.collide("heart.svg", "photo.jpg", { threshold: 9 }),
]);
writeFileSync("node.jsonl", answers.map((answer) => JSON.stringify(answer)).join("\n"));
