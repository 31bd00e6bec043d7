/** Dispatches puzzle events to the page, and posts them to the parent page if the puzzle is in a frame. */

import type { PuzzleEvents } from "../api.ts";

export function emit<Type extends keyof PuzzleEvents>(target: Element, type: Type, detail: PuzzleEvents[Type]): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  // Post to any origin: a sandboxed frame cannot know its parent's origin, and the event's details are not secret.
  if (parent !== window) parent.postMessage({ type, detail }, "*");
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function announceError(target: Element, error: unknown): void {
  emit(target, "jigsvg:error", { message: errorMessage(error) });
}
