/** A reviewer's marks, and the command that carries them out. */

export type Decision = "accept" | "reject";

/** The decisions by the ids of their changes. */
export type Marks = Map<string, Decision>;

/** One line for a shell. It is empty if nothing is marked, since either command alone would take all. */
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

/** The marks from before a reload. Those for an earlier report at the same address do not count. */
export function restoredMarks(report: string): Marks {
  return new Map(history.state?.report === report ? history.state.marks : []);
}

export function keepMarks(report: string, marks: Marks): void {
  try {
    history.replaceState({ report, marks: [...marks] }, "");
  } catch {
    // Safari refuses more than a few calls a second, and the next one makes up for it.
  }
}
