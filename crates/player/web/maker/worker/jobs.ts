/** The worker, which does all the work on pixels and cuts, so that the page never freezes. */

import { type CutAttempt, type CutRefusal, type Size, figureNames, motifOutline } from "#wasm";
import { decodePixels } from "../../element/decode.ts";
import { errorMessage } from "../../game/page/events.ts";
import { playerScript, startWasm } from "#payload";
import { bytesOf, pixelsOf } from "../../sprites/pixels.ts";
import type { ShapeName } from "../shapes.ts";
import { type CutRequest, maskCanvas, withInputs } from "./inputs.ts";

/** The longest side of a printed picture in pixels, which gives 300 dpi at 35 cm. */
const PRINTED_SIDE = 4096;

let picture: ImageBitmap | undefined;

const JOBS = {
  /** Makes `source` the picture of later jobs, and returns its size. */
  async open(source: Blob | ImageBitmap): Promise<Size> {
    const bytes = source instanceof Blob && new Uint8Array(await source.arrayBuffer());
    const opened = bytes ? await decodePixels({ name: "the picture", bytes }) : (source as ImageBitmap);
    picture?.close();
    picture = opened;
    return { width: opened.width, height: opened.height };
  },

  /** Returns a copy of the picture for the screen, with no side over `side`. */
  copy(side: number, imageSmoothingQuality: ImageSmoothingQuality): ImageBitmap {
    const { width, height } = shrunk(picture!, side);
    const context = new OffscreenCanvas(width, height).getContext("2d", { alpha: false })!;
    Object.assign(context, { fillStyle: "white", imageSmoothingQuality }).fillRect(0, 0, width, height);
    context.drawImage(picture!, 0, 0, width, height);
    return context.canvas.transferToImageBitmap();
  },

  preview: (request: CutRequest) => unlessRefused(request, (cut) => cut.drawing()),

  puzzle: (request: CutRequest, isPage: boolean) =>
    withInputs(request, picture, (maker) => {
      const type = isPage ? "text/html" : "image/svg+xml";
      return new Blob([maker.file(playerScript(), isPage)], { type });
    }),

  cutLines: (request: CutRequest, size: string) =>
    unlessRefused(request, (cut) => new Blob([cut.cutLines(size)], { type: "image/svg+xml" })),

  /** Returns a PDF. `target` is a paper or a real size. */
  print: (request: CutRequest, target: string) =>
    unlessRefused(request, (cut, crop) => {
      const { width, height } = shrunk(crop, PRINTED_SIDE);
      const pdf = cut.print(target, bytesOf(pixelsOf(picture!, width, height, crop)), width, height);
      return new Blob([pdf as Uint8Array<ArrayBuffer>], { type: "application/pdf" });
    }),

  mask: (shape: ShapeName) => maskCanvas(shape)!.convertToBlob(),

  wordOutline: (text: string) => motifOutline(text, true),

  figures: () => figureNames().map((name) => ({ name, outline: motifOutline(name, false)! })),
};

export type Jobs = typeof JOBS;

export type Reply = { result: unknown } | { error: string };

/** Answers each message, in order, with the result of the job that it names. */
export function startWorker(): void {
  let queue = Promise.resolve();
  addEventListener("message", ({ data: [name, ...values] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
    queue = queue
      .then(startWasm)
      .then(() => Reflect.apply(JOBS[name], undefined, values))
      .then((result) =>
        postMessage({ result } satisfies Reply, { transfer: result instanceof ImageBitmap ? [result] : [] }),
      )
      .catch((error: unknown) => postMessage({ error: errorMessage(error) } satisfies Reply));
  });
}

function unlessRefused<Made>(
  request: CutRequest,
  use: (cut: CutAttempt, crop: Size & { x: number; y: number }) => Made,
): Promise<{ made: Made } | { refusal: CutRefusal }> {
  const needsPixels = request.options.get("cells") === "picture";
  return withInputs(request, needsPixels ? picture : undefined, (maker, { crop }) => {
    const cut = maker.attempt(request.size.width, request.size.height);
    try {
      const refusal = cut.refusal();
      return refusal ? { refusal } : { made: use(cut, crop) };
    } finally {
      cut.free();
    }
  });
}

function shrunk({ width, height }: Size, side: number): Size {
  const scale = Math.min(1, side / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}
