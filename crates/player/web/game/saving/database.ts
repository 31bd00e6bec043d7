/** Stores games in IndexedDB. Each asynchronous function rejects if IndexedDB is blocked. */

/** A player's saved progress: the engine's `state` for an unfinished game, or only the `result` for a finished game. */
export interface Progress {
  state?: string;
  result?: { milliseconds: number; moves: number; hints?: number; guided?: boolean };
  /** The pieces in the tray if the tray is open, or false if the player closed the tray on a small screen. */
  tray?: number[] | false | undefined;
  /** The highest sequence number of the game's moves, by which peers put the moves in order. */
  sequence?: number;
  /** The latest moves and the state before them, as JSON, in case a peer's move arrives that belongs among them. */
  past?: string | undefined;
  /** Whether the game was receiving other players' moves when it was saved. */
  shared?: boolean;
  /** The shortest time in which a person has finished this puzzle, in milliseconds. */
  best?: number | undefined;
}

export interface StoredGame extends Progress {
  version: 1;
  /** The game's database key. It starts with a prefix that identifies the puzzle and its location on the site. */
  key: string;
  /** The time at which the game was saved, in milliseconds since the Unix epoch. */
  savedAt: number;
  finishedAt?: number;
  /** A hash of the picture's file. Present only for a game that was cut in the browser. */
  file?: string | undefined;
  /** The colour values of a tiny copy of the picture. Present only for a game that was cut in the browser. */
  thumbnail?: number[] | undefined;
}

/** A game to store, with its cut if that must be written too. The cut is large and constant, so it is stored apart. */
export interface Entry {
  game: StoredGame;
  cut?: string | undefined;
}

let connection: Promise<IDBDatabase> | undefined;

/** Starts opening the database, so that the delay overlaps other work. A failure is reported only on later use. */
export function connectEarly(): void {
  (connection ??= open()).catch(() => {});
}

export async function gamesStartingWith(prefix: string): Promise<StoredGame[]> {
  return (await transact("readonly", (games) => games.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)))).result;
}

export async function cutOf(key: string): Promise<string | undefined> {
  return (await transact("readonly", (_, cuts) => cuts.get(key))).result;
}

/**
 * Writes a game to IndexedDB. If the storage quota is exceeded, deletes finished games, oldest first, and retries. An
 * unfinished game is never deleted.
 */
export async function put({ game, cut }: Entry): Promise<void> {
  for (let count = 1; ; count *= 2) {
    try {
      await transact("readwrite", (games, cuts) => {
        games.put(game);
        if (game.result) cuts.delete(game.key);
        else if (cut !== undefined) cuts.put(cut, game.key);
        // Commit explicitly, since a closing page would be gone before the transaction commits by itself.
        games.transaction.commit?.();
      });
      return;
    } catch (error) {
      if ((error as DOMException | null)?.name !== "QuotaExceededError" || !(await dropFinished(count))) throw error;
    }
  }
}

export async function remove(key: string): Promise<void> {
  await transact("readwrite", (games) => games.delete(key));
}

/** Deletes the `count` oldest finished games from the database. Resolves to false if there were none to delete. */
async function dropFinished(count: number): Promise<boolean> {
  const { result } = await transact("readonly", (games) => games.index("finishedAt").getAllKeys(null, count));
  await transact("readwrite", (games) => result.forEach((key) => games.delete(key)));
  return result.length > 0;
}

/** Runs `work` in an IndexedDB transaction, and resolves with its return value once the transaction has completed. */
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
    // Reconnect next time, since the browser may have closed the connection, as Safari does in a background tab.
    connection = undefined;
    throw error;
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    // Omitting the version number also opens a database that a newer version of the player has upgraded.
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
