/** Telling the page, and the page around its frame, what happens. */

import type { PuzzleEvents } from "../api.ts";

export function emit<Type extends keyof PuzzleEvents>(target: Element, type: Type, detail: PuzzleEvents[Type]): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  // A sandboxed frame cannot know its parent's origin, and these details are no secret.
  if (parent !== window) parent.postMessage({ type, detail }, "*");
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function announceError(target: Element, error: unknown): void {
  emit(target, "jigsvg:error", { message: causeOf(error) });
}
