/** The games in IndexedDB. Each function rejects if that is blocked. */

/** A game in progress has its `state`, and a finished one only its `result`. */
export interface Progress {
  state?: string;
  result?: { milliseconds: number; moves: number; hints?: number; guided?: boolean };
  /** The pieces in the tray, if that is open. It is false if the player has closed it on a small screen. */
  tray?: number[] | false | undefined;
  /** The shortest time in which a player has finished this puzzle, in milliseconds. */
  best?: number | undefined;
}

export interface StoredGame extends Progress {
  version: 1;
  /** It starts with the game's slot. */
  key: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  finishedAt?: number;
  /** For a game that was cut in the browser: a hash of the picture's file, and its rough colours. */
  file?: string | undefined;
  thumbnail?: number[] | undefined;
}

/** A game, and its cut if that is to be written too. The cut is large and never changes, so it is stored apart. */
export interface Entry {
  game: StoredGame;
  cut?: string | undefined;
}

let connection: Promise<IDBDatabase> | undefined;

/** Opening takes a while, and can overlap other work. A failure shows when the database is used. */
export function connectEarly(): void {
  (connection ??= open()).catch(() => {});
}

export async function gamesStartingWith(prefix: string): Promise<StoredGame[]> {
  return (await transact("readonly", (games) => games.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)))).result;
}

export async function cutOf(key: string): Promise<string | undefined> {
  return (await transact("readonly", (_, cuts) => cuts.get(key))).result;
}

/** If there is no room, finished games make way, the oldest first. A game in progress never does. */
export async function put({ game, cut }: Entry): Promise<void> {
  for (let count = 1; ; count *= 2) {
    try {
      await transact("readwrite", (games, cuts) => {
        games.put(game);
        if (game.result) cuts.delete(game.key);
        else if (cut !== undefined) cuts.put(cut, game.key);
        // A page that is closing would not get to commit it.
        games.transaction.commit?.();
      });
      return;
    } catch (error) {
      if ((error as DOMException | null)?.name !== "QuotaExceededError" || !(await dropFinished(count))) throw error;
    }
  }
}

/** Tells whether there was any to drop. */
async function dropFinished(count: number): Promise<boolean> {
  const { result } = await transact("readonly", (games) => games.index("finishedAt").getAllKeys(null, count));
  await transact("readwrite", (games) => result.forEach((key) => games.delete(key)));
  return result.length > 0;
}

/** Resolves with what `work` returned, once its requests have all been carried out. */
async function transact<Value>(
  mode: IDBTransactionMode,
  work: (games: IDBObjectStore, cuts: IDBObjectStore) => Value,
): Promise<Value> {
  try {
    const transaction = (await (connection ??= open())).transaction(["games", "cuts"], mode);
    const value = work(transaction.objectStore("games"), transaction.objectStore("cuts"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(value);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // A browser may have closed the connection, as Safari does in the background.
    connection = undefined;
    throw error;
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    // With no version named, this also opens a database that a later player has added to.
    const request = indexedDB.open("jigsvg");
    request.onupgradeneeded = () => {
      request.result.createObjectStore("games", { keyPath: "key" }).createIndex("finishedAt", "finishedAt");
      request.result.createObjectStore("cuts");
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        connection = undefined;
      };
      resolve(request.result);
    };
  });
}
