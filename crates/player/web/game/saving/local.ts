/** Wrappers for `localStorage` that do not throw when it is blocked or full. */

export function read(key: string): string | null {
  return attempt(() => localStorage.getItem(key), null);
}

/** Writes a value to local storage. Returns false if the storage is blocked or full. */
export function write(key: string, value: string): boolean {
  return attempt(() => (localStorage.setItem(key, value), true), false);
}

export function remove(key: string): void {
  attempt(() => localStorage.removeItem(key), undefined);
}

export function keys(): string[] {
  return attempt(() => Object.keys(localStorage), []);
}

/** Returns the parsed JSON stored under `key` in local storage, or undefined if it is missing or invalid. */
export function readJson<Value>(key: string): Value | undefined {
  return attempt(() => JSON.parse(read(key) ?? ""), undefined);
}

function attempt<Value>(action: () => Value, otherwise: Value): Value {
  try {
    return action();
  } catch {
    return otherwise;
  }
}
