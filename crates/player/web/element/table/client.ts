/** The client for a multiplayer game on a relay. It applies each of the relay's messages to the game and the page. */

import type { Engine } from "#wasm";
import type { Move } from "../../game/api.ts";
import { adoptStyle, make } from "../../game/dom.ts";
import { type RelayContext, type Relay, type Seat, randomId } from "../../game/seat.ts";
import { Connection, type ConnectionEvent, type Welcome } from "./connection.ts";
import type { Notice, Player } from "./generated/messages.ts";
import { OtherPlayers } from "./others.ts";
import { Presence } from "./presence.ts";
import { Roster } from "./roster.ts";
import { TABLE_STYLE } from "./style.ts";
import { keepUnsent, sendUnsent } from "./unsent.ts";

/**
 * Joins the multiplayer game (table) at `url` on a relay server, and loads its state into `engine`. Returns the local
 * player's id and connection. The player leaves the game when `signal` aborts.
 */
export async function join(url: URL, engine: Engine, signal: AbortSignal): Promise<Seat> {
  await sendUnsent(url, signal);
  signal.throwIfAborted();
  const key = randomId();
  const connection = new Connection(url, key, signal);
  const welcome = await connection.welcome();
  engine.setState(JSON.stringify(welcome.state));
  let client: Client | undefined;
  const relay: Relay = {
    isHost: welcome.host,
    attach(table) {
      client = new Client(table, connection, welcome);
      const { store } = table.play;
      store.follow(({ before }) => {
        if (store.state.status.waiting !== before.status.waiting) keepUnsent(url, key, engine.waiting());
      });
    },
    send: (move) => client?.send(move),
  };
  return { player: welcome.you, relay };
}

class Client {
  readonly #table: RelayContext;
  readonly #connection: Connection;
  readonly #you: string;
  readonly #others: OtherPlayers;
  readonly #roster: Roster;
  readonly #presence: Presence;
  readonly #notice = make("p", { class: "notice", role: "status" });
  #isTableFull = false;

  constructor(table: RelayContext, connection: Connection, welcome: Welcome) {
    const { shell, say } = table;
    [this.#table, this.#connection, this.#you] = [table, connection, welcome.you];
    adoptStyle(shell.host.shadowRoot!, TABLE_STYLE);
    this.#others = new OtherPlayers(table);
    this.#presence = new Presence(table, connection);
    this.#roster = new Roster(welcome.you, say, { renamed: () => this.#sendName(), done: () => shell.focus() });
    shell.stage.append(this.#roster.element, this.#notice);
    this.#addPlayers(welcome.players);
    connection.listen((event) => this.#handle(event));
  }

  send(move: Move): void {
    this.#connection.send({ type: "move", move });
    this.#presence.forgetHold();
  }

  #handle(event: ConnectionEvent): void {
    switch (event.type) {
      case "welcome":
        return this.#rejoin(event);
      case "move":
        return this.#receive(event.move, event.time);
      case "refused":
        return this.#refused(event);
      case "player":
        this.#update(event.player);
        return this.#joinReleased();
      case "pointers":
        return this.#others.movePointers(event.pointers);
      case "left":
        this.#removePlayers([event.id]);
        return this.#joinReleased();
      case "lost":
        this.#notice.textContent = this.#table.say(this.#isTableFull ? "tableFull" : "reconnecting");
        this.#isTableFull = false;
        return this.#removePlayers();
    }
  }

  /** Handles a reconnection: loads the relay's current state, and resends the unconfirmed moves that still apply. */
  #rejoin({ state, players }: Welcome): void {
    const table = this.#table;
    this.#notice.textContent = "";
    table.applyChange((engine) => engine.setState(JSON.stringify(state)), state.clock.milliseconds);
    if (table.signal.aborted) return;
    this.#addPlayers(players);
    for (const json of table.play.engine.waiting()) this.send(JSON.parse(json));
    this.#presence.forgetHold();
  }

  #receive(move: Move, time: number): void {
    this.#notice.textContent = "";
    this.#others.release(move.by ?? "");
    // The relay accepted this move, so if it does not apply here, the local game is out of sync. Reconnecting fetches
    // the correct state.
    let applied = false;
    try {
      applied = this.#table.receive(move, time);
    } finally {
      if (!applied) this.#connection.reopen();
    }
    if (!this.#table.signal.aborted) this.#others.refresh();
  }

  #refused({ reason, message, move }: Extract<Notice, { type: "refused" }>): void {
    const table = this.#table;
    // The relay does not echo a move that is too large, so roll back every pending move. Otherwise that move would be
    // resent for ever.
    const refused = move ? [JSON.stringify(move)] : reason === "too-large" ? table.play.engine.waiting() : [];
    if (refused.length > 0) table.applyChange((engine) => refused.forEach((json) => engine.withdraw(json)));
    this.#others.refresh();
    if (reason === "idle") this.#presence.forgetHold();
    else if (reason === "storage") this.#notice.textContent = table.say("notStored");
    else if (reason === "full") this.#isTableFull = true;
    else if (reason !== "stale" && reason !== "held") console.warn(`jig-svg: the relay says: ${message}`);
  }

  /** Joins what this player has put down beside a held region, if its holder has let go without moving it. */
  #joinReleased(): void {
    this.#table.applyChange((engine) => engine.joinReleased());
  }

  #addPlayers(players: Player[]): void {
    for (const person of players) this.#update(person);
    if (this.#roster.name) this.#sendName();
  }

  #update(person: Player): void {
    this.#roster.update(person);
    if (person.id !== this.#you) this.#others.update(person);
  }

  /** Removes the name labels and pointers of the players with `ids`, or of all players if `ids` is omitted. */
  #removePlayers(ids?: string[]): void {
    this.#roster.remove(ids);
    this.#others.remove(ids);
  }

  #sendName(): void {
    this.#connection.send({ type: "name", name: this.#roster.name });
  }
}
