import { Collider, type Method, Sprite, intersection, ready } from "jigsvg";

await ready();

const canvas = document.querySelector("canvas")!;
const context = canvas.getContext("2d")!;
const method = document.querySelector("select")!;
const finder = new Collider();

function shape(path: string, colour: string, size: number): OffscreenCanvas {
  const picture = new OffscreenCanvas(size, size);
  const pen = picture.getContext("2d")!;
  pen.scale(size / 100, size / 100);
  pen.fillStyle = colour;
  pen.clip(new Path2D(path), "evenodd");
  pen.fillRect(0, 0, 100, 100);
  return picture;
}

const sprites = [
  new Sprite(shape("M50 0a50 50 0 1 0 .01 0zM50 16a34 34 0 1 0 .01 0z", "#4fc3f7", 240), { x: 60, y: 120 }),
  new Sprite(shape("M50 0a50 50 0 1 0 .01 0z", "#aed581", 120), { x: 120, y: 180 }),
  new Sprite(shape("M50 2 61 37h37L68 59l11 36-29-22-29 22 11-36L2 37h37z", "#ce93d8", 200), { x: 380, y: 60 }),
  new Sprite(shape("M42 44h56v26h-9V56h-7v10h-9V56H42a21 21 0 1 1 0-12zM22 41a9 9 0 1 0 .01 0z", "#fff", 220), {
    x: 600,
    y: 220,
    opacity: 0.6,
  }),
];
let held: { sprite: Sprite; dx: number; dy: number; moved: boolean } | undefined;

function draw(): void {
  const collider = new Collider({ method: method.value as Method });
  context.fillStyle = "#26323a";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const sprite of sprites) sprite.draw(context);
  let pixels = 0;
  for (const [a, b] of sprites.flatMap((one, index) =>
    sprites.slice(index + 1).map((other) => [one, other] as const),
  )) {
    const box = intersection(a.bounds, b.bounds);
    if (box.width === 0 || box.height === 0) continue;
    const marks = new OffscreenCanvas(box.width, box.height);
    marks.getContext("2d")!.putImageData(collider.overlapPicture(a, b, box), 0, 0);
    context.drawImage(marks, box.x, box.y);
    context.strokeStyle = "#ffe082";
    context.strokeRect(box.x + 0.5, box.y + 0.5, box.width, box.height);
    pixels += collider.overlap(a, b)?.pixels ?? 0;
  }
  document.querySelector("output")!.value = `${pixels} pixels collide`;
}

function under(event: MouseEvent): { x: number; y: number; sprite: Sprite | undefined } {
  const scale = canvas.width / canvas.clientWidth;
  const [x, y] = [event.offsetX * scale, event.offsetY * scale];
  return { x, y, sprite: sprites.findLast((sprite) => finder.contains(sprite, x, y)) };
}

canvas.addEventListener("pointerdown", (event) => {
  const { x, y, sprite } = under(event);
  held = sprite && { sprite, dx: sprite.x - x, dy: sprite.y - y, moved: false };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", (event) => {
  if (!held) return;
  const { x, y } = under(event);
  held.moved ||= Math.hypot(x + held.dx - held.sprite.x, y + held.dy - held.sprite.y) > 3;
  if (held.moved) Object.assign(held.sprite, { x: x + held.dx, y: y + held.dy });
  draw();
});
canvas.addEventListener("pointerup", () => {
  if (held && !held.moved) held.sprite.angle += 15;
  held = undefined;
  draw();
});
canvas.addEventListener("wheel", (event) => {
  const { sprite } = under(event);
  if (!sprite) return;
  event.preventDefault();
  sprite.angle += Math.sign(event.deltaY) * 5;
  draw();
});
method.addEventListener("change", draw);
draw();
