/** Numbers a Playwright test's snapshots, so that a retried assertion is compared with the same snapshot. */

import type { TestInfo } from "@playwright/test";

const numberings = new WeakMap<TestInfo, Numbering>();

export class Numbering {
  /** The numbered name of every snapshot that the test has requested. */
  readonly taken = new Set<string>();
  readonly #info: TestInfo;
  /** The number of snapshots taken so far under each name. */
  #counts = new Map<string, number>();
  /** For each snapshot name whose latest assertion failed, the number of errors that the test had at that time. */
  #failures = new Map<string, number>();

  static of(info: TestInfo): Numbering {
    if (!numberings.has(info)) numberings.set(info, new Numbering(info));
    return numberings.get(info)!;
  }

  private constructor(info: TestInfo) {
    this.#info = info;
  }

  /**
   * Returns `name` followed by the next snapshot's number. A negated assertion reuses the latest number, or gets 1 if
   * no snapshot has been taken yet.
   */
  next(name: string, isNegated: boolean): string {
    // If the last failure added no error to the test, it was caught, as `expect.poll` does, and this call is a retry.
    const isRetry = this.#failures.get(name) === this.#info.errors.length;
    const count = (this.#counts.get(name) ?? 0) + (isNegated || isRetry ? 0 : 1);
    this.#failures.delete(name);
    this.#counts.set(name, count);
    const numbered = `${name} ${count || 1}`;
    this.taken.add(numbered);
    return numbered;
  }

  noteFailure(name: string): void {
    this.#failures.set(name, this.#info.errors.length);
  }

  /** Returns a function that restores the snapshot numbering to its current state. */
  checkpoint(): () => void {
    const [counts, failures] = [new Map(this.#counts), new Map(this.#failures)];
    return () => {
      [this.#counts, this.#failures] = [new Map(counts), new Map(failures)];
    };
  }
}
