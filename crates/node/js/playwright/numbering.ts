/** Numbering a test's snapshots, so that an assertion that is tried again meets the same snapshot. */

import type { TestInfo } from "@playwright/test";

const numberings = new WeakMap<TestInfo, Numbering>();

export class Numbering {
  /** The full name of every snapshot that the test has asked for. */
  readonly taken = new Set<string>();
  readonly #info: TestInfo;
  /** How many snapshots have been taken under each name. */
  #counts = new Map<string, number>();
  /** For each name whose last snapshot failed, how many errors the test had then. */
  #failures = new Map<string, number>();

  static of(info: TestInfo): Numbering {
    if (!numberings.has(info)) numberings.set(info, new Numbering(info));
    return numberings.get(info)!;
  }

  private constructor(info: TestInfo) {
    this.#info = info;
  }

  /** The full name of the next snapshot. A negated assertion gets the last one, or else the first. */
  next(name: string, isNegated: boolean): string {
    // A failure that the test has not recorded was caught, as `expect.poll` does before it tries again.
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

  /** Gives a function that takes the numbering back to where it is now. */
  checkpoint(): () => void {
    const [counts, failures] = [new Map(this.#counts), new Map(this.#failures)];
    return () => {
      [this.#counts, this.#failures] = [new Map(counts), new Map(failures)];
    };
  }
}
