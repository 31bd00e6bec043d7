/** The order in which changes are listed. */

import type { Change } from "./generated/data.ts";

/** A line of the list: one change, or the heading of several alike, which follow it. */
export interface Entry {
  kind: "single" | "heading" | "member";
  /** Indices of the changes that it stands for. */
  members: number[];
}

type Listed = Pick<Change, "pixels" | "areas" | "signature" | "edit" | "editCount">;

/** The ways in which one change can do more than another that edits the same words. */
const MEASURES = [
  (change: Listed) => change.editCount,
  (change: Listed) => change.areas.length,
  (change: Listed) => change.pixels,
];

/**
 * The most that a member of a group may measure. If half of the group agree exactly, anything more is another change.
 * Otherwise the pictures vary, as charts do in their number of ticks, and twice the median is allowed.
 */
function limitOf(values: number[]): number {
  const median = values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)]!;
  const agreeing = values.filter((value) => value === median).length;
  return agreeing >= Math.max(2, values.length / 2) ? median : 2 * median;
}

/** The changes that share their edit with others, and do no more than those. */
function withSharedEdit(changes: Listed[]): Set<Listed> {
  const byEdit = new Map<string | null, Listed[]>();
  for (const change of changes.filter(({ edit }) => edit !== null)) {
    if (!byEdit.has(change.edit)) byEdit.set(change.edit, []);
    byEdit.get(change.edit)!.push(change);
  }
  const typical = [...byEdit.values()].map((group) => {
    const limits = MEASURES.map((measure) => limitOf(group.map(measure)));
    return group.filter((change) => MEASURES.every((measure, index) => measure(change) <= limits[index]!));
  });
  return new Set(typical.filter((group) => group.length > 1).flat());
}

/** The largest change first, with those together that have the same edit, or else the same changed pixels. */
export function entriesOf(changes: Listed[]): Entry[] {
  const sharing = withSharedEdit(changes);
  const groups = new Map<string | number, number[]>();
  for (const index of [...changes.keys()].toSorted((a, b) => changes[b]!.pixels - changes[a]!.pixels)) {
    const change = changes[index]!;
    const key = sharing.has(change) ? `edit ${change.edit}` : (change.signature ?? index);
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
