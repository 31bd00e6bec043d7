import { Mask, Sprite, ready } from "jigsvg";

/** Named crops of the example drawing, each as `[left, top, width]`. */
const VIEWS = {
  "The big balloon": [200, 120, 900],
  Sunrise: [1100, 560, 960],
  "The village": [0, 900, 860],
  "The lighthouse": [1500, 950, 900],
  "Far balloons": [1300, 60, 1100],
} as const;

const canvas = document.querySelector("canvas")!;
const context = canvas.getContext("2d")!;
const { width, height } = canvas;
const drawing = Object.assign(new Image(), { src: "balloons.svg" });
await Promise.all([ready(), drawing.decode()]);

function wavyOutline(): Path2D {
  const path = new Path2D();
  for (let step = 0; step < 720; step++) {
    const angle = (step / 360) * Math.PI;
    const squarish = (Math.cos(angle) ** 6 + Math.sin(angle) ** 6) ** (-1 / 6);
    const reach = squarish * (0.44 + 0.018 * Math.sin(18 * angle));
    path.lineTo(width * (0.5 + reach * Math.cos(angle)), height * (0.5 + reach * Math.sin(angle)));
  }
  path.closePath();
  return path;
}

function painted(paint: (pen: OffscreenCanvasRenderingContext2D) => void): OffscreenCanvas {
  const picture = new OffscreenCanvas(width, height);
  paint(picture.getContext("2d")!);
  return picture;
}

const outline = wavyOutline();
const mask = new Mask(painted((pen) => pen.fill(outline)));
const pictures = Object.entries(VIEWS).map(([name, [x, y, across]]) => {
  const view = painted((pen) => pen.drawImage(drawing, x, y, across, (across * height) / width, 0, 0, width, height));
  return { name, sprite: new Sprite(view, { mask }) };
});
let shown = 0;

function show(): void {
  context.clearRect(0, 0, width, height);
  Object.assign(context, { lineWidth: 26, lineJoin: "round", strokeStyle: "#8a5230" });
  context.stroke(outline);
  pictures[shown]!.sprite.draw(context);
  document.querySelector("output")!.value = pictures[shown]!.name;
}

document.querySelector("button")!.addEventListener("click", () => {
  // Advance by a random step of at least one, so that the same picture is never shown twice in a row.
  shown = (shown + 1 + Math.floor(Math.random() * (pictures.length - 1))) % pictures.length;
  show();
});
show();
