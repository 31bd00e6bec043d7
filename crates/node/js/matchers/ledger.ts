/**
 * Keeping pictures in step with the snapshot file of Jest or Vitest.
 *
 * Each picture has an entry there. So the runner numbers it, counts it in its summary, knows when its test was skipped,
 * and reports it once it is obsolete.
 */

import { basename, dirname, join } from "node:path";
import { type Update, callNow } from "../native.js";
import type { Outcome } from "./assertions.js";

const STATUSES = ["matched", "added", "updated", "unmatched"] as const;

/** The runners' `SnapshotState`, as far as they have it in common. */
export interface SnapshotState extends Record<(typeof STATUSES)[number], number> {
  _updateSnapshot: Update;
  match(entry: { testName: string; received: string; isInline: false }): { key: string };
  getUncheckedKeys(): string[];
  removeUncheckedKeys(): void;
}

const ledgers = new WeakMap<SnapshotState, Ledger>();

export class Ledger {
  /** The folder of the test file's pictures. */
  readonly folder: string;
  readonly update: Update;
  readonly #state: SnapshotState;
  readonly #lastKeys = new Map<string, string>();

  static of(state: SnapshotState, testFile: string): Ledger {
    if (!ledgers.has(state)) ledgers.set(state, new Ledger(state, testFile));
    return ledgers.get(state)!;
  }

  private constructor(state: SnapshotState, testFile: string) {
    this.folder = join(dirname(testFile), "__snapshots__", basename(testFile));
    this.update = state["_updateSnapshot"];
    this.#state = state;
    const removeEntries = state.removeUncheckedKeys.bind(state);
    state.removeUncheckedKeys = () => {
      const obsolete = this.update === "all" ? state.getUncheckedKeys() : [];
      for (const name of obsolete) {
        const test = { file: testFile, name, snapshots: this.folder, negated: false };
        callNow({ command: "remove-snapshot", inputs: [], options: {}, test });
      }
      removeEntries();
    };
  }

  /** The name of a test's next snapshot. `attempt` is what the runner tells one try of a test from another by. */
  nextKey(testName: string, attempt: object): string {
    // The entry never differs, so what the runner makes of it is not counted.
    const counts = STATUSES.map((status) => Number(this.#state[status]));
    const { key } = this.#state.match({ ...attempt, testName, received: "SVG snapshot", isInline: false });
    STATUSES.forEach((status, index) => (this.#state[status] = counts[index]!));
    this.#lastKeys.set(testName, key);
    return key;
  }

  /** The name of the snapshot that a test took last, or else of its first. */
  lastKey(testName: string, attempt: object): string {
    return this.#lastKeys.get(testName) ?? this.nextKey(testName, attempt);
  }

  count({ status }: Outcome): void {
    if (status) this.#state[status] = Number(this.#state[status]) + 1;
  }
}
