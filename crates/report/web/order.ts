/** The order in which changes are listed. */

import type { Change } from "./data.ts";

/** A line of the list: one change, or the heading of several alike, which follow it. */
export interface Entry {
  kind: "single" | "heading" | "member";
  /** Indices of the changes that it stands for. */
  members: number[];
}

/** The largest change first, with those together that have the same edit, or else the same changed pixels. */
export function entriesOf(changes: Pick<Change, "pixels" | "signature" | "edit">[]): Entry[] {
  const edits = new Map<string | null, number>();
  for (const { edit } of changes) edits.set(edit, (edits.get(edit) ?? 0) + 1);

  const groups = new Map<string | number, number[]>();
  for (const index of [...changes.keys()].toSorted((a, b) => changes[b]!.pixels - changes[a]!.pixels)) {
    const { edit, signature } = changes[index]!;
    const key = edit !== null && edits.get(edit)! > 1 ? `edit ${edit}` : (signature ?? index);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(index);
  }
  return [...groups.values()].flatMap((members): Entry[] =>
    members.length === 1
      ? [{ kind: "single", members }]
      : [{ kind: "heading", members }, ...members.map((index): Entry => ({ kind: "member", members: [index] }))],
  );
}

/** The words that head a group. */
export function headingOf(group: Pick<Change, "signature">[]): string {
  const isIdentical = group.every(({ signature }) => signature !== null && signature === group[0]!.signature);
  return `${group.length} ${isIdentical ? "identical changes" : "with the same edit"}`;
}
