/** Stores a reviewer's accept and reject marks, and builds the shell command that applies them. */

export type Decision = "accept" | "reject";

/** The reviewer's accept or reject decision for each marked change, keyed by the change's id. */
export type Marks = Map<string, Decision>;

/**
 * Returns the shell command that applies `marks`. Returns an empty string if nothing is marked, since `jigsvg accept`
 * or `jigsvg reject` with no ids would apply to every failure.
 */
export function commandFor(marks: Marks): string {
  const commands = (["accept", "reject"] as const).flatMap((decision) => {
    const ids = [...marks.keys()].filter((id) => marks.get(id) === decision).toSorted();
    return ids.length > 0 ? [`jigsvg ${decision} ${ids.map(quoted).join(" ")}`] : [];
  });
  return commands.join(" && ");
}

function quoted(id: string): string {
  return /^[\w@+=,./:-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
}

/**
 * Returns the marks that were saved in the browser's history before a reload. Marks that were saved for a different
 * `report` at the same URL are ignored.
 */
export function restoredMarks(report: string): Marks {
  return new Map(history.state?.report === report ? history.state.marks : []);
}

export function saveMarks(report: string, marks: Marks): void {
  try {
    history.replaceState({ report, marks: [...marks] }, "");
  } catch {
    // Safari allows only a few `replaceState` calls a second. The next successful call saves all the marks.
  }
}
