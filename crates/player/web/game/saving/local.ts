/** Local storage, which may be blocked or full. */

export function read(key: string): string | null {
  return attempt(() => localStorage.getItem(key), null);
}

/** Tells whether the value is now stored. */
export function write(key: string, value: string): boolean {
  return attempt(() => (localStorage.setItem(key, value), true), false);
}

export function remove(key: string): void {
  attempt(() => localStorage.removeItem(key), undefined);
}

export function keys(): string[] {
  return attempt(() => Object.keys(localStorage), []);
}

/** The value of an entry that holds JSON. */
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
