/** Converts the subject passed to `expect`, such as a DOM element or a Playwright locator, to an input file. */

import { errorOf } from "../errors.js";
import type { Assertion } from "./assertions.js";
import { type Backdrop, standaloneSvg } from "./standalone.js";

/** The subset of Playwright's `Locator` interface that the matchers use. */
export interface Locator {
  evaluate(work: typeof standaloneSvg, backdrop: Backdrop, options: { timeout?: number }): Promise<string | null>;
}

export function isLocator(subject: unknown): subject is Locator {
  return typeof (subject as Locator | undefined)?.evaluate === "function" && !("nodeType" in (subject as object));
}

/**
 * Returns the SVG at `locator` as standalone markup, or throws if no SVG is displayed there. The page's background is
 * included, except for a coverage assertion, which measures alpha.
 */
export async function fileOfLocator(
  locator: Locator,
  [command, options]: Assertion,
  waiting: { timeout?: number } = {},
): Promise<string> {
  const backdrop = command === "assert-coverage" ? "none" : judgesContrast(command, options) ? "judged" : "colour";
  const svg = await locator.evaluate(standaloneSvg, backdrop, waiting);
  if (svg !== null) return svg;
  throw errorOf(
    "NoElement",
    `there is no displayed <svg> at or inside ${locator}; locate the <svg>, and pass a selector`,
  );
}

/** Returns whether an assertion checks contrast, by name or through the default rules. */
function judgesContrast(command: Assertion[0], options: Assertion[1]): boolean {
  const { select, noDefaults, skip, ...rest } = options as Record<string, unknown>;
  const namesCheck = ["clear", "clearOf", "gap", "inside", "margin", "visible", "colour"].some((name) => name in rest);
  const hasDefaults = command === "assert-check" && !noDefaults && !(select && namesCheck);
  return "contrast" in rest || (hasDefaults && ![skip].flat().includes("contrast"));
}

/** Returns `subject` as an input file: a DOM element becomes its markup, and text, bytes and paths are unchanged. */
export function fileOf(subject: unknown): unknown {
  if (typeof (subject as Promise<unknown> | undefined)?.then === "function") {
    throw errorOf("InvalidValue", "the subject is a promise; await it first");
  }
  return (subject as Element | undefined)?.outerHTML ?? subject;
}
