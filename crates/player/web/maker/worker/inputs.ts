/** Passes a request for a cut to the maker, in the same steps as `<jig-svg>` does. */

import type { Framing, Maker, Size } from "#wasm";
import { classifyOriginal, cropped, setInputs } from "../../element/cut-inputs.ts";
import { withMaker } from "../../element/makers.ts";
import { SHAPES, SHAPE_SIDE, type ShapeName } from "../shapes.ts";

/** The side of a mask in pixels. Its outline is traced between pixels, so a larger mask would only be slower. */
const MASK_SIDE = 320;

export interface CutRequest {
  /** The size of the picture as it was given. */
  size: Size;
  options: Map<string, string>;
  shape: ShapeName;
}

/** Calls `use` with a maker that has all of `request`, and the pixels of `whole` if that is given. */
export async function withInputs<Made>(
  { size: given, options, shape }: CutRequest,
  whole: ImageBitmap | undefined,
  use: (maker: Maker, framing: Framing) => Made,
): Promise<Made> {
  const framing = withMaker({ options }, (maker) => maker.framing(given.width, given.height));
  const image = maskCanvas(shape)?.transferToImageBitmap();
  const figures = (options.get("figure")?.split(";") ?? []).map((text) => ({ text }));
  const inputs = {
    options,
    isSteered: true,
    given,
    framing,
    figures,
    mask: image && { name: shape, image },
    shapes: undefined,
  };
  const picture = whole && (await cropped(whole, framing));
  return withMaker(inputs, (maker) => {
    setInputs(maker, inputs, picture);
    if (picture) classifyOriginal(maker, picture);
    return use(maker, framing);
  });
}

export function maskCanvas(shape: ShapeName): OffscreenCanvas | undefined {
  const { path } = SHAPES[shape];
  if (!path) return undefined;
  const context = new OffscreenCanvas(MASK_SIDE, MASK_SIDE).getContext("2d", { willReadFrequently: true })!;
  context.scale(MASK_SIDE / SHAPE_SIDE, MASK_SIDE / SHAPE_SIDE);
  // oxlint-disable-next-line unicorn/no-array-fill-with-reference-type -- This is a canvas, and not an array.
  context.fill(new Path2D(path));
  return context.canvas;
}
