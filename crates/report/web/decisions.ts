/** A reviewer's marks, and the command that carries them out. */

export type Decision = "accept" | "reject";

/** The decisions by name. */
export type Marks = Map<string, Decision>;

/** One line for a shell. It is empty if nothing is marked, since either command alone would take all. */
export function commandFor(marks: Marks): string {
  const commands = (["accept", "reject"] as const).flatMap((decision) => {
    const names = [...marks.keys()].filter((name) => marks.get(name) === decision).toSorted();
    return names.length > 0 ? [`jigsvg ${decision} ${names.map(quoted).join(" ")}`] : [];
  });
  return commands.join(" && ");
}

function quoted(name: string): string {
  return /^[\w@+=,./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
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
