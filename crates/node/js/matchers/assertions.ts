/** The matchers that are the same in every runner, each as the assertion that it makes. */

import type * as Options from "../generated/options.js";
import type * as Results from "../generated/results.js";

type CheckOptions = Omit<Options.AssertCheckOptions, "select">;
type CoverageOptions = Omit<Options.AssertCoverageOptions, "min" | "max">;

/** A function of the addon, and its options. */
export type Assertion = [command: string, options: object];

/** The result of an assertion. Only a snapshot's has a status and a folder. */
export type Outcome = Results.Outcome & Partial<Results.SnapshotOutcome>;

/** The matchers. With a Playwright locator, each must be awaited. */
export interface SvgMatchers<Result = void> {
  /** It has the same pixels as its snapshot, which is named after the test and after any `name`. */
  toMatchSvgSnapshot(options?: Options.AssertSnapshotOptions): Result;
  toMatchSvgSnapshot(name: string, options?: Options.AssertSnapshotOptions): Result;
  /** No text overlaps other text, is cut off or is covered. */
  toBeLegible(options?: Options.AssertCheckOptions): Result;
  /** The chosen elements are clear of each other, or of those of a second selector. */
  toBeClear(selector: string, options?: CheckOptions): Result;
  toBeClear(selector: string, other: string, options?: CheckOptions): Result;
  /** An element of one selector overlaps one of the other. */
  toCollide(selector: string, other: string, options?: Omit<Options.AssertCollidesOptions, "select" | "other">): Result;
  /** Each chosen element, or all that is drawn, lies inside the picture and its clips. */
  toBeInside(options?: CheckOptions): Result;
  toBeInside(selector: string, options?: CheckOptions): Result;
  /** At least this share of each chosen element shows, from 0 to 1. */
  toShow(selector: string, share: number, options?: CheckOptions): Result;
  /** Each chosen element has this main colour. */
  toHaveColour(selector: string, colour: string, options?: CheckOptions): Result;
  /** Each chosen element has at least this WCAG contrast with what lies behind it. */
  toHaveContrast(selector: string, ratio: number, options?: CheckOptions): Result;
  /** The mean alpha of the picture, or of the elements in `select`, is from `min` to `max`. */
  toHaveCoverage(min: number, max: number, options?: CoverageOptions): Result;
}

/** Arguments whose first, a string, may be left out. */
export function withOptionalText(first: unknown, options: unknown): [string | undefined, object] {
  return typeof first === "string" ? [first, options ?? {}] : [undefined, first ?? options ?? {}];
}

/** The addon takes `undefined` for an option that is left out, which a matcher's own arguments must not be. */
function needed(value: unknown): unknown {
  return value ?? [];
}

function checking(select: unknown, options: unknown, checks: object): Assertion {
  return ["assert-check", { ...(options as object), select: needed(select), ...checks }];
}

export const ASSERTIONS = {
  toBeLegible: (options) => ["assert-check", options ?? {}],
  toBeClear: (select, ...rest) => {
    const [clearOf, options] = withOptionalText(rest[0], rest[1]);
    return checking(select, options, { clearOf: clearOf ?? select });
  },
  toCollide: (select, other, options) => ["assert-collides", { ...(options as object), select, other }],
  toBeInside: (...given) => {
    const [select, options] = withOptionalText(given[0], given[1]);
    return ["assert-check", { ...options, select, inside: true }];
  },
  toShow: (select, share, options) => checking(select, options, { visible: needed(share) }),
  toHaveColour: (select, colour, options) => checking(select, options, { colour: needed(colour) }),
  toHaveContrast: (select, ratio, options) => checking(select, options, { contrast: needed(ratio) }),
  toHaveCoverage: (min, max, options) => [
    "assert-coverage",
    { ...(options as object), min: needed(min), max: needed(max) },
  ],
} satisfies Record<Exclude<keyof SvgMatchers, "toMatchSvgSnapshot">, (...given: unknown[]) => Assertion>;
