/** The entry point of the npm package. Importing it defines the custom element `<jig-svg>`. */

export { JigSvg } from "./element/jig-svg.ts";
export type { Move, MoveDetail, PuzzleControls, PuzzleDetail, PuzzleEvents, SolvedDetail } from "./game/api.ts";
export type { PixelSource } from "./sprites/pixels.ts";
export {
  type Area,
  Collider,
  type Fit,
  Mask,
  type Method,
  type Overlap,
  Sprite,
  type Stance,
  intersection,
  ready,
} from "./sprites/sprites.ts";
