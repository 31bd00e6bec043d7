/** What a matcher can be given, as a file. */

import { errorOf } from "../errors.js";
import type { Assertion } from "./assertions.js";
import { type Backdrop, standaloneSvg } from "./standalone.js";

/** As much of Playwright's `Locator` as is used. */
export interface Locator {
  evaluate(work: typeof standaloneSvg, backdrop: Backdrop, options: { timeout?: number }): Promise<string | null>;
}

export function isLocator(subject: unknown): subject is Locator {
  return typeof (subject as Locator | undefined)?.evaluate === "function" && !("nodeType" in (subject as object));
}

/** The SVG for an assertion. Coverage is of alpha, so it alone leaves out the page behind. */
export async function fileOfLocator(
  locator: Locator,
  [command, options]: Assertion,
  waiting: { timeout?: number } = {},
): Promise<string> {
  const backdrop = command === "assert-coverage" ? "none" : "contrast" in options ? "judged" : "colour";
  const svg = await locator.evaluate(standaloneSvg, backdrop, waiting);
  if (svg !== null) return svg;
  throw errorOf("NoElement", `${locator} is no displayed <svg>, and holds none; locate the <svg>, and give a selector`);
}

/** A DOM element gives its markup. Text, bytes and paths are files already. */
export function fileOf(subject: unknown): unknown {
  if (typeof (subject as Promise<unknown> | undefined)?.then === "function") {
    throw errorOf("InvalidValue", "the subject is a promise; await it first");
  }
  return (subject as Element | undefined)?.outerHTML ?? subject;
}
