/** What a matcher can be given, as a file. */

import { errorOf } from "../native.js";
import { standaloneSvg } from "./standalone.js";

/** As much of Playwright's `Locator` as is used. */
export interface Locator {
  evaluate(work: (element: Element) => string): Promise<string>;
}

export function isLocator(subject: unknown): subject is Locator {
  return typeof (subject as Locator | undefined)?.evaluate === "function" && !("nodeType" in (subject as object));
}

export function fileOfLocator(locator: Locator): Promise<string> {
  return locator.evaluate(standaloneSvg);
}

/** A DOM element gives its markup. Text, bytes and paths are files already. */
export function fileOf(subject: unknown): unknown {
  if (typeof (subject as Promise<unknown> | undefined)?.then === "function") {
    throw errorOf("InvalidValue", "the subject is a promise; await it first");
  }
  return (subject as Element | undefined)?.outerHTML ?? subject;
}
