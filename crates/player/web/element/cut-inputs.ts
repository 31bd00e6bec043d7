/** Decodes and prepares what a puzzle is cut from in the browser: the picture, and any mask, figures and shapes. */

import { loadPart, startWasm } from "#payload";
import { figureSize, figureUrl } from "#steering";
import type { Framing, Maker, Size } from "#wasm";
import { errorMessage } from "../game/page/events.ts";
import { bytesOf, pixelsOf, rowsOf } from "../sprites/pixels.ts";
import { type DecodedImage, decode } from "./decode.ts";
import type { Download } from "./download.ts";
import { sizeInHeader } from "./header.ts";
import { type CutSettings, needsSteering, withMaker } from "./makers.ts";
import { type DrawnShapes, drawShapes } from "./shapes.ts";

/** The options and files that a puzzle is cut from. */
export interface CutSources {
  /** The value of each option that is set, by the option's name. */
  options: Map<string, string>;
  picture: Download;
  /** Whether to begin with the size in the picture's header, before the picture has been decoded. */
  trustsHeader: boolean;
  mask: Download | undefined;
  downloadFigure(url: string): Promise<Download>;
}

export interface CutInputs extends CutSettings {
  /** The part of the picture that is cut, which may still be decoding. Nothing that is cropped away is kept. */
  picture: Promise<DecodedImage>;
  /** The size of the picture before it was cropped. */
  given: Size;
  framing: Framing;
  mask: { name: string; image: DecodedImage } | undefined;
  /** Each value of the attribute `figure`, with the figure's pixels unless it is built in. */
  figures: { text: string; pixels?: ImageData }[];
  shapes: DrawnShapes | undefined;
}

/** The browser decoded a picture to another size than its header has, so the cut that was begun does not fit. */
export class MisleadingHeader extends Error {}

export async function readInputs(sources: CutSources): Promise<CutInputs> {
  const { options, picture: file } = sources;
  const isSteered = sources.mask !== undefined || needsSteering(options);
  // The browser decodes on another thread, while this thread unpacks the WebAssembly and cuts.
  const decoding = decode(file);
  decoding.catch(() => {});
  const [maskImage] = await Promise.all([sources.mask && decode(sources.mask), isSteered && loadPart("steering")]);
  startWasm();
  const mask = sources.mask && maskImage && { name: sources.mask.name, image: maskImage };
  const { width, height } = (sources.trustsHeader && sizeInHeader(file.bytes)) || (await decoding);
  const framing = withMaker({ options }, (maker) => maker.framing(width, height));
  const picture = decoding.then((whole) => {
    if (whole.width !== width || whole.height !== height) throw new MisleadingHeader();
    return cropped(whole, framing);
  });
  picture.catch(() => {});
  const inputs = { options, isSteered, picture, given: { width, height }, framing, mask };

  const [selector, { name, markup }] = [options.get("shapes"), file];
  const check = (count: number) => withMaker(inputs, (maker) => maker.checkShapeCount(count));
  const shapes = selector && markup ? await drawShapes({ name, markup }, selector, framing, check) : undefined;
  const texts = (options.get("figure") ?? "").split(";").map((text) => text.trim());
  const figures = await Promise.all(texts.filter(Boolean).map((text) => readFigure(text, sources)));
  return { ...inputs, figures, shapes };
}

async function readFigure(text: string, sources: CutSources): Promise<CutInputs["figures"][number]> {
  const url = figureUrl(text);
  if (url === undefined) return { text };
  const image = await decode(await sources.downloadFigure(url));
  const { width, height } = figureSize(image.width, image.height);
  return { text, pixels: pixelsOf(image, width, height) };
}

export async function cropped(whole: DecodedImage, { crop, size }: Framing): Promise<DecodedImage> {
  if (crop.width === whole.width && crop.height === whole.height) return whole;
  if (whole instanceof ImageBitmap) return createImageBitmap(whole, crop.x, crop.y, crop.width, crop.height);
  return createImageBitmap(pixelsOf(whole, size.width, size.height, crop));
}

/** Passes `inputs` to `maker`. A steered cut needs the `picture` too, which has been decoded. */
export function setInputs(maker: Maker, inputs: Omit<CutInputs, "picture">, picture: DecodedImage | undefined): void {
  const { given, framing, shapes } = inputs;
  setMaskAndFigures(maker, inputs);
  maker.setSize(given.width, given.height);
  if (!inputs.isSteered || !picture) return;
  maker.setPicture(bytesOf(pixelsOf(picture, framing.size.width, framing.size.height)), given.width, given.height);
  if (shapes) maker.setShapes(shapes.labels, shapes.width, shapes.names);
}

function setMaskAndFigures(maker: Maker, { framing, mask, figures }: Omit<CutInputs, "picture">): void {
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
