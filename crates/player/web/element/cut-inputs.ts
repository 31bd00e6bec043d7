/** Decodes and prepares what a puzzle is cut from in the browser: the picture, and any mask, figures and shapes. */

import type { Framing, Maker, Size } from "#wasm";
import { errorMessage } from "../game/page/events.ts";
import { startWasm } from "../payload.ts";
import { bytesOf, pixelsOf, rowsOf } from "../sprites/pixels.ts";
import { type DecodedImage, decode } from "./decode.ts";
import type { Download } from "./download.ts";
import { type CutSettings, type Steering, loadSteering, withMaker } from "./makers.ts";
import type { DrawnShapes } from "./steering/shapes.ts";

/** The options and files that a puzzle is cut from. */
export interface CutSources {
  /** The value of each option that is set, by the option's name. */
  options: Map<string, string>;
  picture: Download;
  mask: Download | undefined;
  downloadFigure(url: string): Promise<Download>;
}

export interface CutInputs extends CutSettings {
  /** The part of the picture that is cut. Nothing that is cropped away is kept. */
  picture: DecodedImage;
  /** The size of the picture before it was cropped. */
  given: Size;
  framing: Framing;
  mask: { name: string; image: DecodedImage } | undefined;
  /** Each value of the attribute `figure`, with the figure's pixels unless it is built in. */
  figures: { text: string; pixels?: ImageData }[];
  shapes: DrawnShapes | undefined;
}

export async function readInputs(sources: CutSources): Promise<CutInputs> {
  const { options, picture: file } = sources;
  const decoding = [decode(file), sources.mask && decode(sources.mask), loadSteering(options)] as const;
  // The browser decodes the images on another thread while this thread unpacks the WebAssembly.
  const [whole, maskImage, steering] = await Promise.all([...decoding, Promise.resolve().then(startWasm)]);
  const mask = sources.mask && maskImage && { name: sources.mask.name, image: maskImage };
  const given = { width: whole.width, height: whole.height };
  const framing = withMaker({ options }, (maker) => maker.framing(given.width, given.height));

  const inputs = { options, steering, picture: await cropped(whole, framing), given, framing, mask };
  if (!steering) return { ...inputs, figures: [], shapes: undefined };

  const [selector, { name, markup }] = [options.get("shapes"), file];
  const check = (count: number) => withMaker(inputs, (maker) => maker.checkShapeCount(count));
  const shapes = selector && markup ? await steering.drawShapes({ name, markup }, selector, framing, check) : undefined;
  const texts = (options.get("figure") ?? "").split(";").map((text) => text.trim());
  const figures = await Promise.all(texts.filter(Boolean).map((text) => readFigure(text, steering, sources)));
  return { ...inputs, figures, shapes };
}

async function readFigure(
  text: string,
  steering: Steering,
  sources: CutSources,
): Promise<CutInputs["figures"][number]> {
  const url = steering.figureUrl(text);
  if (url === undefined) return { text };
  const image = await decode(await sources.downloadFigure(url));
  const { width, height } = steering.figureSize(image.width, image.height);
  return { text, pixels: pixelsOf(image, width, height) };
}

export async function cropped(whole: DecodedImage, { crop, size }: Framing): Promise<DecodedImage> {
  if (crop.width === whole.width && crop.height === whole.height) return whole;
  if (whole instanceof ImageBitmap) return createImageBitmap(whole, crop.x, crop.y, crop.width, crop.height);
  return createImageBitmap(pixelsOf(whole, size.width, size.height, crop));
}

/** Passes all of `inputs` to `maker`, and returns the picture's pixels, scaled to the size for cutting. */
export function setInputs(maker: Maker, inputs: CutInputs): ImageData {
  const { picture, given, framing, shapes } = inputs;
  setMaskAndFigures(maker, inputs);
  const pixels = pixelsOf(picture, framing.size.width, framing.size.height);
  maker.setPicture(bytesOf(pixels), given.width, given.height);
  if (shapes) maker.setShapes(shapes.labels, shapes.width, shapes.names);
  return pixels;
}

export function setMaskAndFigures(maker: Maker, { framing, mask, figures }: Omit<CutInputs, "picture">): void {
  if (mask) blaming(mask.name, () => setMask(maker, mask.image, framing.crop));
  for (const { text, pixels } of figures) {
    const rgba = pixels ? bytesOf(pixels) : new Uint8Array();
    blaming(`the figure ${text}`, () => maker.addFigure(text, rgba, pixels?.width ?? 0));
  }
}

function blaming(name: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    throw new Error(`${name} cannot be used: ${errorMessage(cause)}`, { cause });
  }
}

function setMask(maker: Maker, mask: DecodedImage, picture: Size): void {
  const { width, height } = mask instanceof ImageBitmap ? mask : maker.maskSize(mask.width, mask.height);
  maker.setMask(bytesOf(pixelsOf(mask, width, height)), width, height, picture.width, picture.height);
}

/**
 * Passes sample rows of the full-size picture to `maker`, which uses them to choose the tiles' image format. The
 * downscaled copy that is cut would be too blurred for that choice. Does nothing for an SVG, which is sharp at any
 * size.
 */
export function classifyOriginal(maker: Maker, picture: DecodedImage): void {
  if (!(picture instanceof ImageBitmap)) return;
  const wanted = maker.sampleRows(picture.width, picture.height);
  if (wanted)
    maker.classifyOriginal(bytesOf(rowsOf(picture, wanted.rows, wanted.width)), picture.width, picture.height);
}
