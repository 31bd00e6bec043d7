/**
 * Keeps a player's unconfirmed moves in local storage, so that they are not lost if the tab closes while the relay
 * cannot be reached.
 *
 * The moves carry the id of their player, which the relay derives from the connection's key. So the next visit to the
 * table first connects with the stored key, only to send those moves.
 */

import type { Move } from "../../game/api.ts";
import * as local from "../../game/saving/local.ts";
import { Connection } from "./connection.ts";

interface StoredMoves {
  version: 1;
  moves: Move[];
}

/** Stores `moves`, each as JSON, as the unconfirmed moves that were made with the connection `key` at `table`. */
export function keepUnsent(table: URL, key: string, moves: string[]): void {
  if (moves.length === 0) local.remove(prefixOf(table) + key);
  else local.write(prefixOf(table) + key, `{"version":1,"moves":[${moves.join()}]}`);
}

/** Sends the moves that earlier visits to `table` left unconfirmed. Any that the relay does not answer stay stored. */
export async function sendUnsent(table: URL, signal: AbortSignal): Promise<void> {
  const prefix = prefixOf(table);
  for (const name of local.keys().filter((one) => one.startsWith(prefix))) {
    const stored = local.readJson<StoredMoves>(name);
    if (stored?.version !== 1) continue;
    // A restart is always valid, so one that did reach the relay would be applied twice.
    const moves = stored.moves.filter(({ move }) => move !== "restart");
    if (await deliver(table, name.slice(prefix.length), moves, signal).catch(() => false)) local.remove(name);
  }
}

/** Sends `moves` over a connection of their own, and resolves to whether the relay has accepted or refused each. */
async function deliver(table: URL, key: string, moves: Move[], signal: AbortSignal): Promise<boolean> {
  const lifetime = new AbortController();
  signal.addEventListener("abort", () => lifetime.abort(), { signal: lifetime.signal });
  const connection = new Connection(table, key, lifetime.signal);
  try {
    const { you } = await connection.welcome();
    return await new Promise((resolve) => {
      let unanswered = moves.length;
      connection.listen((event) => {
        if (event.type === "lost" || (event.type === "refused" && event.reason === "storage")) resolve(false);
        if (event.type === "refused" || (event.type === "move" && event.move.by === you)) unanswered--;
        if (unanswered === 0) resolve(true);
      });
      for (const move of moves) connection.send({ type: "move", move });
    });
  } finally {
    lifetime.abort();
  }
}

/** Returns the start of the storage keys for `table`. It has no token, so the host's and the guests' links share it. */
function prefixOf(table: URL): string {
  return `jigsvg:unsent:${table.href.replace(/[^/]*$/, "")}`;
}
