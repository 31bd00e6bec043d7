/** The report's list of changes, with its filter, its selected row and the reviewer's accept and reject marks. */

import { element } from "./decode.ts";
import type { Change } from "./generated/data.ts";
import { type Decision, type Marks, commandFor, saveMarks, restoredMarks } from "./decisions.ts";
import { type Entry, entriesOf, headingOf } from "./order.ts";

interface Row extends Entry {
  item: HTMLLIElement;
  button: HTMLButtonElement;
  /**
   * The indices of the row's changes that pass the filter. Accepting or rejecting the row affects only these changes.
   */
  shown: number[];
}

export class List {
  /** Called with the index and the title of the change to show. The index is -1 if no change passes the filter. */
  onOpen: (index: number, title: string) => void = () => {};

  readonly #changes: Change[];
  readonly #rows: Row[];
  readonly #report: string;
  readonly #marks: Marks;
  #current: Row | undefined;

  constructor(changes: Change[]) {
    this.#changes = changes;
    this.#report = JSON.stringify(changes.map(({ id }) => id));
    this.#marks = restoredMarks(this.#report);
    this.#rows = entriesOf(changes).map((entry) => {
      const [item, button] = [document.createElement("li"), document.createElement("button")];
      const row = { ...entry, item, button, shown: entry.members };
      item.className = entry.kind;
      item.append(button);
      button.addEventListener("click", () => this.#open(row));
      return row;
    });
    element("list").append(...this.#rows.map((row) => row.item));
    element("decision").hidden = !changes.some((change) => change.decidable);
  }

  /** Shows only the changes whose name, status or accept/reject mark contains every word in `text`. */
  filter(text: string): void {
    const words = text.toLowerCase().split(/\s+/);
    const passes = this.#changes.map(({ id, name, status }) => {
      const mark = this.#marks.has(id) ? `${this.#marks.get(id)}ed` : "";
      return words.every((word) => `${name} ${status} ${mark}`.toLowerCase().includes(word));
    });
    for (const row of this.#rows) {
      row.shown = row.members.filter((index) => passes[index]);
      row.item.hidden = row.shown.length < (row.kind === "heading" ? 2 : 1);
      const shown = row.shown.map((index) => this.#changes[index]!);
      row.button.textContent = row.kind === "heading" ? headingOf(shown) : this.#changes[row.members[0]!]!.name;
    }
    element("count").textContent = `${passes.filter(Boolean).length} of ${passes.length}`;
    if (this.#current?.item.hidden !== false || this.#current.kind === "heading") this.#open(this.#visibleRows()[0]);
    this.#showMarks();
  }

  /** Moves the selection by `by` visible rows, if there is such a row. */
  step(by: number): void {
    const listed = this.#visibleRows();
    const next = listed[listed.indexOf(this.#current!) + by];
    if (next) this.#open(next);
  }

  /**
   * Marks the selected row as accepted or rejected, and selects the next unmarked row. If the row already has this
   * mark, removes the mark instead.
   */
  mark(decision: Decision): void {
    const row = this.#current;
    if (!row || this.#ids(row).length === 0) return;
    if (this.#markOf(row) === decision) {
      for (const id of this.#ids(row)) this.#marks.delete(id);
    } else {
      for (const id of this.#ids(row)) this.#marks.set(id, decision);
      const later = this.#visibleRows().slice(this.#visibleRows().indexOf(row));
      const next = later.find((one) => this.#ids(one).some((id) => !this.#marks.has(id)));
      if (next) this.#open(next);
    }
    this.#showMarks();
  }

  /** Marks as accepted every change that passes the filter and is not yet marked. */
  acceptRest(): void {
    const ids = this.#visibleRows().flatMap((row) => this.#ids(row));
    for (const id of ids) if (!this.#marks.has(id)) this.#marks.set(id, "accept");
    this.#showMarks();
  }

  #visibleRows(): Row[] {
    return this.#rows.filter((row) => !row.item.hidden);
  }

  /** Returns the ids of the changes in `row` that pass the filter and can be accepted or rejected. */
  #ids(row: Row): string[] {
    return row.shown.map((index) => this.#changes[index]!).flatMap(({ id, decidable }) => (decidable ? [id] : []));
  }

  /** Returns the decision that all the changes in `row` share, or `undefined` if they are unmarked or differ. */
  #markOf(row: Row): Decision | undefined {
    const marks = new Set(this.#ids(row).map((id) => this.#marks.get(id)));
    return marks.size === 1 ? [...marks][0] : undefined;
  }

  #open(row: Row | undefined): void {
    this.#current?.button.removeAttribute("aria-current");
    this.#current = row;
    row?.button.setAttribute("aria-current", "true");
    row?.item.scrollIntoView({ block: "nearest" });
    this.#showButtons();
    const index = row?.shown[0] ?? -1;
    const example = row?.kind === "heading" ? `, such as ${this.#changes[index]!.name}` : "";
    this.onOpen(index, `${row?.button.textContent}${example}`);
  }

  #showButtons(): void {
    const row = this.#current;
    element("marking").hidden = !row || this.#ids(row).length === 0;
    for (const id of ["accept", "reject"]) element(id).ariaPressed = String(!!row && this.#markOf(row) === id);
  }

  #showMarks(): void {
    for (const row of this.#rows) {
      const mark = this.#markOf(row);
      row.button.dataset["status"] = mark ? `${mark}ed` : this.#changes[row.members[0]!]!.status;
    }
    const count = (wanted: Decision) => [...this.#marks.values()].filter((mark) => mark === wanted).length;
    const left = this.#changes.filter((change) => change.decidable).length - this.#marks.size;
    element("tally").textContent = `${count("accept")} accepted, ${count("reject")} rejected, ${left} left`;
    element("command").textContent = commandFor(this.#marks);
    element("carry-out").hidden = this.#marks.size === 0;
    element("accept-rest").hidden = left === 0;
    element("copy").textContent = "Copy";
    this.#showButtons();
    saveMarks(this.#report, this.#marks);
  }
}
