/** A value with undo and redo. */

const MOST_STEPS = 200;

export class History<State> {
  #present: State;
  readonly #past: State[] = [];
  #future: State[] = [];
  #group: string | undefined;

  constructor(first: State) {
    this.#present = first;
  }

  get present(): State {
    return this.#present;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Makes `state` the present. Changes in a row that have the same `group`, as in one drag, are undone together. */
  record(state: State, group?: string): void {
    if (JSON.stringify(state) === JSON.stringify(this.#present)) return;
    if (group === undefined || group !== this.#group) this.#past.push(this.#present);
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    [this.#present, this.#future, this.#group] = [state, [], group];
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #step(from: State[], to: State[]): void {
    if (from.length === 0) return;
    to.push(this.#present);
    [this.#present, this.#group] = [from.pop() as State, undefined];
  }
}
