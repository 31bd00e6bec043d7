/**
 * Keeping pictures in step with the snapshot file of Jest or Vitest.
 *
 * Each picture has an entry there. So the runner numbers it, counts it in its summary, knows when its test was skipped,
 * and reports it once it is obsolete.
 */

import { basename, dirname, join } from "node:path";
import { type Test, type Update, callNow } from "../native.js";
import type { Outcome } from "./assertions.js";

const STATUSES = ["matched", "added", "updated", "unmatched"] as const;
type Status = (typeof STATUSES)[number];

/** Jest counts each status as a number, and Vitest for each test. */
type Counter = number | { get(test: unknown): number; set(test: unknown, count: number): void; total(): number };

/** The runners' `SnapshotState`, as far as they have it in common. */
export interface SnapshotState extends Record<Status, Counter> {
  _updateSnapshot: Update;
  snapshotPath?: string;
  match(entry: { testName: string; received: string; isInline: false }): { key: string };
  getUncheckedKeys(): string[];
  removeUncheckedKeys(): void;
  /** Jest and Vitest call these to take back what a test has counted, before they try the test again. */
  clear?(test?: unknown): void;
  clearTest?(test: unknown): void;
}

/** What one try of a test has done. */
interface Attempt {
  /** What has been added to Jest's counts without its knowledge. */
  corrections: [Status, number][];
  /** The key of the latest snapshot under each name, and whether that failed by throwing. */
  latest: Map<string, { key: string; hasThrown: boolean }>;
  added: string[];
}

const ledgers = new WeakMap<SnapshotState, Ledger>();

export class Ledger {
  readonly #state: SnapshotState;
  /** What the addon is told of every test in the file. */
  readonly #storage: Omit<Test, "name">;
  readonly #attempts = new Map<unknown, Attempt>();

  static of(state: SnapshotState, testFile: string): Ledger {
    if (!ledgers.has(state)) ledgers.set(state, new Ledger(state, testFile));
    return ledgers.get(state)!;
  }

  private constructor(state: SnapshotState, file: string) {
    const usual = join(dirname(file), "__snapshots__", basename(file));
    // Projects are kept apart by giving each its own snapshot file, so the pictures follow that file.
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
        for (const one of test === undefined ? [...this.#attempts.keys()] : [test]) this.#takeBack(one);
        clear(test);
      };
    }
  }

  /** The test as the addon is told of it, with the snapshot `key`. */
  storageOf(key: string): Test {
    return { ...this.#storage, name: key };
  }

  /**
   * The key of the next snapshot of `test`, which is what the runner knows the test by. A negated assertion gets the
   * last key, or else the first.
   */
  nextKey(testName: string, test: unknown, isNegated: boolean): string {
    const { latest } = this.#attemptOf(test);
    const last = latest.get(testName);
    if (last && isNegated) return last.key;
    // The test has gone on after a failure, so something such as `waitFor` is trying the assertion again.
    if (last?.hasThrown) this.#count("unmatched", -1, test);
    const key = last?.hasThrown ? last.key : this.#addEntry(testName, test);
    latest.set(testName, { key, hasThrown: false });
    return key;
  }

  /** Counts what came of the snapshot that `nextKey` gave. A soft failure does not throw. */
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
    // The entry never differs, so what the runner makes of it is not counted.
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

  /** Undoes a failed try, as the runner does with its own snapshots. */
  #takeBack(test: unknown): void {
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
