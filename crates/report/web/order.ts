/** The order in which changes are listed. */

import type { Change } from "./data.ts";

/** A line of the list: one change, or the heading of several identical ones, which follow it. */
export interface Entry {
  kind: "single" | "heading" | "member";
  /** Indices of the changes that it stands for. */
  members: number[];
}

/** The largest change first, with identical ones together. */
export function entriesOf(changes: Pick<Change, "pixels" | "signature">[]): Entry[] {
  const groups = new Map<string | number, number[]>();
  for (const index of [...changes.keys()].toSorted((a, b) => changes[b]!.pixels - changes[a]!.pixels)) {
    const key = changes[index]!.signature ?? index;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(index);
  }
  return [...groups.values()].flatMap((members): Entry[] =>
    members.length === 1
      ? [{ kind: "single", members }]
      : [{ kind: "heading", members }, ...members.map((index): Entry => ({ kind: "member", members: [index] }))],
  );
}
