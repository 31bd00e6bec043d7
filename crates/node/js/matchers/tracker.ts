/**
 * Keeps the stored snapshot pictures in sync with Jest's or Vitest's own snapshot file.
 *
 * Each picture has a placeholder entry in that file. The test runner therefore numbers the picture, counts it in its
 * summary, knows when its test was skipped, and reports it once it is obsolete.
 */

import { basename, dirname, join } from "node:path";
import { type Test, type Update, callNow } from "../native.js";
import type { Outcome } from "./assertions.js";

const STATUSES = ["matched", "added", "updated", "unmatched"] as const;
type Status = (typeof STATUSES)[number];

/** A test runner's count of the snapshots with one status: a number in Jest, and a map from test to count in Vitest. */
type Counter = number | { get(test: unknown): number; set(test: unknown, count: number): void; total(): number };

/** The members of Jest's and Vitest's internal `SnapshotState` class that the SVG matchers use. */
export interface SnapshotState extends Record<Status, Counter> {
  _updateSnapshot: Update;
  snapshotPath?: string;
  match(entry: { testName: string; received: string; isInline: false }): { key: string };
  getUncheckedKeys(): string[];
  removeUncheckedKeys(): void;
  /** Jest calls `clear`, and Vitest `clearTest`, to reset a test's snapshot counts before retrying the test. */
  clear?(test?: unknown): void;
  clearTest?(test: unknown): void;
}

/** The snapshot activity of one attempt at a test, recorded so that it can be rolled back before a retry. */
interface Attempt {
  /** The amounts added directly to Jest's snapshot counters. Jest does not know of them, so it cannot undo them. */
  corrections: [Status, number][];
  /** For each snapshot name, the key of the latest snapshot, and whether its assertion failed by throwing. */
  latest: Map<string, { key: string; hasThrown: boolean }>;
  /** The keys of the new snapshots that this attempt wrote. */
  added: string[];
}

const trackers = new WeakMap<SnapshotState, SnapshotTracker>();

/** Tracks the SVG snapshots of one test file, and keeps Jest's or Vitest's snapshot counts in sync with them. */
export class SnapshotTracker {
  readonly #state: SnapshotState;
  /** The snapshot settings that are sent to the addon, and are the same for every test in the file. */
  readonly #storage: Omit<Test, "name">;
  readonly #attempts = new Map<unknown, Attempt>();

  static of(state: SnapshotState, testFile: string): SnapshotTracker {
    if (!trackers.has(state)) trackers.set(state, new SnapshotTracker(state, testFile));
    return trackers.get(state)!;
  }

  private constructor(state: SnapshotState, file: string) {
    const usual = join(dirname(file), "__snapshots__", basename(file));
    // Users separate projects by giving each its own snapshot file, so the pictures are stored beside that file.
    const isMoved = state.snapshotPath !== undefined && join(state.snapshotPath) !== `${usual}.snap`;
    const folders = isMoved
      ? { snapshots: `${state.snapshotPath}-svg`, earlierSnapshots: usual }
      : { snapshots: usual };
    this.#storage = { file, ...folders, update: state["_updateSnapshot"], negated: false };
    this.#state = state;

    const removeEntries = state.removeUncheckedKeys.bind(state);
    state.removeUncheckedKeys = () => {
      if (this.#storage.update === "all") for (const key of state.getUncheckedKeys()) this.#remove(key);
      removeEntries();
    };
    for (const method of ["clear", "clearTest"] as const) {
      const clear = state[method]?.bind(state);
      if (!clear) continue;
      state[method] = (test) => {
        for (const one of test === undefined ? [...this.#attempts.keys()] : [test]) this.#rollBack(one);
        clear(test);
      };
    }
  }

  /** Returns the test description that tells the addon where the snapshot named `key` is stored. */
  storageOf(key: string): Test {
    return { ...this.#storage, name: key };
  }

  /**
   * Returns the key of a test's next snapshot. `test` is the runner's identifier for the test. A negated assertion
   * reuses the latest key, or gets the first key if no snapshot has been taken yet.
   */
  nextKey(testName: string, test: unknown, isNegated: boolean): string {
    const { latest } = this.#attemptOf(test);
    const last = latest.get(testName);
    if (last && isNegated) return last.key;
    // If the test continued after a failure, something such as `waitFor` is retrying, so uncount that failure.
    if (last?.hasThrown) this.#count("unmatched", -1, test);
    const key = last?.hasThrown ? last.key : this.#addEntry(testName, test);
    latest.set(testName, { key, hasThrown: false });
    return key;
  }

  /**
   * Adds the outcome of the snapshot that `nextKey` last named to the test runner's counts. `isSoft` is true for an
   * assertion that does not throw when it fails.
   */
  record({ status }: Outcome, testName: string, test: unknown, isSoft: boolean): void {
    if (!status) return;
    const { latest, added } = this.#attemptOf(test);
    const last = latest.get(testName)!;
    last.hasThrown = status === "unmatched" && !isSoft;
    if (status === "added") added.push(last.key);
    this.#count(status, 1, test);
  }

  #addEntry(testName: string, test: unknown): string {
    const totals = () => STATUSES.map((status) => totalOf(this.#state[status]));
    const before = totals();
    const identity = { testId: test, testIdentity: test };
    const { key } = this.#state.match({ ...identity, testName, received: "SVG snapshot", isInline: false });
    // The placeholder entry always has the same text, so undo whatever the test runner counted for it.
    totals().forEach((total, index) => this.#count(STATUSES[index]!, before[index]! - total, test));
    return key;
  }

  #attemptOf(test: unknown): Attempt {
    if (!this.#attempts.has(test)) this.#attempts.set(test, { corrections: [], latest: new Map(), added: [] });
    return this.#attempts.get(test)!;
  }

  #count(status: Status, more: number, test: unknown): void {
    const counter = this.#state[status];
    if (typeof counter !== "number") return counter.set(test, counter.get(test) + more);
    this.#state[status] = counter + more;
    this.#attemptOf(test).corrections.push([status, more]);
  }

  /** Rolls back the snapshot counts and new pictures of a test's failed attempt, as the runner does for its own. */
  #rollBack(test: unknown): void {
    const { corrections, added } = this.#attemptOf(test);
    for (const [status, more] of corrections) this.#state[status] = totalOf(this.#state[status]) - more;
    for (const key of added) this.#remove(key);
    this.#attempts.delete(test);
  }

  #remove(key: string): void {
    callNow({ function: "remove-snapshot", arguments: [this.storageOf(key)], options: {} });
  }
}

function totalOf(counter: Counter): number {
  return typeof counter === "number" ? counter : counter.total();
}
