/** The shapes that the page offers for the whole puzzle. */

interface Shape {
  /** SVG path data in a square of `SHAPE_SIDE`. A rectangle needs no mask, and so has none. */
  path?: string;
  /** Whether the shape is fitted inside the picture, and not stretched over it. */
  keepsProportions?: boolean;
}

export const SHAPE_SIDE = 20;

const DISC = "M0 10a10 10 0 0 1 20 0 10 10 0 0 1-20 0z";

const ALL = {
  rectangle: {},
  oval: { path: DISC },
  circle: { path: DISC, keepsProportions: true },
  heart: {
    path: "M10 4C9 1.8 7.3.6 5.3.6 2.3.6 0 3 0 6.4c0 5.2 5.6 9 10 13 4.4-4 10-7.8 10-13C20 3 17.7.6 14.7.6 12.7.6 11 1.8 10 4z",
    keepsProportions: true,
  },
  star: {
    path: "M10 .5 13.4 6.3 20 7.8 15.5 12.8 16.2 19.5 10 16.8 3.8 19.5 4.5 12.8 0 7.8 6.6 6.3z",
    keepsProportions: true,
  },
};

export type ShapeName = keyof typeof ALL;

export const SHAPES: Record<ShapeName, Shape> = ALL;
