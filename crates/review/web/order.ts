/** Sorts and groups the changes for the report's list. */

import type { Change } from "./generated/data.ts";

/** A row of the report's list: a single change, the heading of a group of similar changes, or a member of a group. */
export interface Entry {
  kind: "single" | "heading" | "member";
  /** The indices, in the report's changes, of the changes that the row represents. */
  members: number[];
}

type Listed = Pick<Change, "pixels" | "areas" | "signature" | "edit" | "editCount">;

/**
 * Functions that measure a change's size. Among changes that edit the same words of SVG text, a change that is
 * unusually large by any of these measures is left out of the group.
 */
const MEASURES = [
  (change: Listed) => change.editCount,
  (change: Listed) => change.areas.length,
  (change: Listed) => change.pixels,
];

/**
 * Returns the maximum size at which a change stays in its group of similar changes, given the sizes `values` of all
 * members. If at least half of the sizes (and at least two) equal the median, the limit is the median. Otherwise the
 * sizes are assumed to vary with the pictures' content, and the limit is twice the median.
 */
function sizeLimit(values: number[]): number {
  const median = values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)]!;
  const agreeing = values.filter((value) => value === median).length;
  return agreeing >= Math.max(2, values.length / 2) ? median : 2 * median;
}

/**
 * Returns the changes that edit the same words of SVG text as another change, excluding any that is unusually large for
 * its group.
 */
function withSharedEdit(changes: Listed[]): Set<Listed> {
  const byEdit = new Map<string | null, Listed[]>();
  for (const change of changes.filter(({ edit }) => edit !== null)) {
    if (!byEdit.has(change.edit)) byEdit.set(change.edit, []);
    byEdit.get(change.edit)!.push(change);
  }
  const typical = [...byEdit.values()].map((group) => {
    const limits = MEASURES.map((measure) => sizeLimit(group.map(measure)));
    return group.filter((change) => MEASURES.every((measure, index) => measure(change) <= limits[index]!));
  });
  return new Set(typical.filter((group) => group.length > 1).flat());
}

/**
 * Returns the rows of the list, with the most changed pixels first. Changes are grouped under a heading if they have
 * the same text edit, or failing that, identical changed pixels.
 */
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

/** Returns the heading for a group of changes, such as "3 identical changes". */
export function headingOf(group: Pick<Change, "signature">[]): string {
  const isIdentical = group.every(({ signature }) => signature !== null && signature === group[0]!.signature);
  return `${group.length} ${isIdentical ? "identical changes" : "with the same edit"}`;
}
