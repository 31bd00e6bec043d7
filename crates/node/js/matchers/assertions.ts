/** The matchers that all test runners share. Each is defined by the addon call that checks its assertion. */

import type * as Options from "../generated/options.js";
import type * as Results from "../generated/results.js";

type CheckOptions = Omit<Options.AssertCheckOptions, "select">;
type CoverageOptions = Omit<Options.AssertCoverageOptions, "min" | "max">;

/** An assertion as a call to the addon: the name of the addon function, and the options to pass. */
export type Assertion = [command: string, options: object];

/** The result of an assertion. `status` and `folder` are present only for a snapshot assertion. */
export type Outcome = Results.Outcome & Partial<Results.SnapshotOutcome>;

/** The SVG matchers that jigsvg adds to `expect`. A matcher must be awaited if its subject is a Playwright locator. */
export interface SvgMatchers<Result = void> {
  /**
   * Asserts that the SVG renders to the same pixels as its stored snapshot. The snapshot is named after the test,
   * followed by `name` if one is given.
   */
  toMatchSvgSnapshot(options?: Options.AssertSnapshotOptions): Result;
  toMatchSvgSnapshot(name: string, options?: Options.AssertSnapshotOptions): Result;
  /** Asserts that the SVG passes the default rules of `jigsvg check`: every label can be read, and nothing is broken. */
  toBeLegible(options?: Options.AssertCheckOptions): Result;
  /**
   * Asserts that the elements matching `selector` do not overlap each other or, if a second selector `other` is given,
   * the elements matching `other`.
   */
  toBeClear(selector: string, options?: CheckOptions): Result;
  toBeClear(selector: string, other: string, options?: CheckOptions): Result;
  /** Asserts that an element matching `selector` overlaps an element matching `other`. */
  toCollide(selector: string, other: string, options?: Omit<Options.AssertCollidesOptions, "select" | "other">): Result;
  /**
   * Asserts that each element matching `selector` lies inside the picture and its clip paths. Without a selector,
   * everything that is drawn is checked.
   */
  toBeInside(options?: CheckOptions): Result;
  toBeInside(selector: string, options?: CheckOptions): Result;
  /** Asserts that at least the fraction `share` (0 to 1) of each element matching `selector` is visible. */
  toShow(selector: string, share: number, options?: CheckOptions): Result;
  /** Asserts that the main colour of each element matching `selector` is `colour`. */
  toHaveColour(selector: string, colour: string, options?: CheckOptions): Result;
  /** Asserts that each element matching `selector` has a WCAG contrast of at least `ratio` with its background. */
  toHaveContrast(selector: string, ratio: number, options?: CheckOptions): Result;
  /** Asserts that the mean alpha of the picture, or of the elements in `options.select`, is from `min` to `max`. */
  toHaveCoverage(min: number, max: number, options?: CoverageOptions): Result;
}

/**
 * Parses the matcher arguments `(text?, options?)`. Returns the string, or `undefined` if it was omitted, and the
 * options.
 */
export function withOptionalText(first: unknown, options: unknown): [string | undefined, object] {
  return typeof first === "string" ? [first, options ?? {}] : [undefined, first ?? options ?? {}];
}

/**
 * Returns a matcher's required argument, replacing a missing one with `[]`, which the addon rejects. The addon would
 * treat `undefined` as an omitted option.
 */
function required(value: unknown): unknown {
  return value ?? [];
}

function checkAssertion(select: unknown, options: unknown, checks: object): Assertion {
  return ["assert-check", { ...(options as object), select: required(select), ...checks }];
}

export const ASSERTIONS = {
  toBeLegible: (options) => ["assert-check", options ?? {}],
  toBeClear: (select, ...rest) => {
    const [clearOf, options] = withOptionalText(rest[0], rest[1]);
    return checkAssertion(select, options, { clearOf: clearOf ?? select });
  },
  toCollide: (select, other, options) => ["assert-collides", { ...(options as object), select, other }],
  toBeInside: (...args) => {
    const [select, options] = withOptionalText(args[0], args[1]);
    return ["assert-check", { ...options, select, inside: true, noDefaults: true }];
  },
  toShow: (select, share, options) => checkAssertion(select, options, { visible: required(share) }),
  toHaveColour: (select, colour, options) => checkAssertion(select, options, { colour: required(colour) }),
  toHaveContrast: (select, ratio, options) => checkAssertion(select, options, { contrast: required(ratio) }),
  toHaveCoverage: (min, max, options) => [
    "assert-coverage",
    { ...(options as object), min: required(min), max: required(max) },
  ],
} satisfies Record<Exclude<keyof SvgMatchers, "toMatchSvgSnapshot">, (...args: unknown[]) => Assertion>;
