/** A player at a relay's table: what each of its messages does to the game and the page. */

import type { Engine } from "#wasm";
import type { Move } from "../../game/api.ts";
import { adoptStyle, make } from "../../game/dom.ts";
import type { Attachment, Relay, Seat } from "../../game/seat.ts";
import { Connection, type Heard } from "./connection.ts";
import type { Welcome } from "./connection.ts";
import type { Notice, Player } from "./generated/messages.ts";
import { Others } from "./others.ts";
import { Presence } from "./presence.ts";
import { Roster } from "./roster.ts";
import { TABLE_STYLE } from "./style.ts";

/** Joins the table at `url`, and gives `engine` its game. The player leaves when `signal` aborts. */
export async function join(url: URL, engine: Engine, signal: AbortSignal): Promise<Seat> {
  const connection = new Connection(url, signal);
  const welcome = await connection.welcome();
  engine.setState(JSON.stringify(welcome.state));
  let client: Client | undefined;
  const relay: Relay = {
    isHost: welcome.host,
    attach: (table) => (client = new Client(table, connection, welcome)),
    send: (move) => client?.send(move),
  };
  return { player: welcome.you, relay };
}

class Client {
  readonly #table: Attachment;
  readonly #connection: Connection;
  readonly #you: string;
  readonly #others: Others;
  readonly #roster: Roster;
  readonly #presence: Presence;
  readonly #notice = make("p", { class: "notice", role: "status" });
  #isTurnedAway = false;

  constructor(table: Attachment, connection: Connection, welcome: Welcome) {
    const { shell, say } = table;
    [this.#table, this.#connection, this.#you] = [table, connection, welcome.you];
    adoptStyle(shell.host.shadowRoot!, TABLE_STYLE);
    this.#others = new Others(table);
    this.#presence = new Presence(table, connection);
    this.#roster = new Roster(welcome.you, say, { renamed: () => this.#sendName(), done: () => shell.focus() });
    shell.stage.append(this.#roster.element, this.#notice);
    this.#meet(welcome.players);
    connection.listen((heard) => this.#hear(heard));
  }

  send(move: Move): void {
    this.#connection.send({ type: "move", move });
    this.#presence.forgetHold();
  }

  #hear(heard: Heard): void {
    switch (heard.type) {
      case "welcome":
        return this.#rejoin(heard);
      case "move":
        return this.#receive(heard.move, heard.time);
      case "refused":
        return this.#refused(heard);
      case "player":
        return this.#update(heard.player);
      case "pointers":
        return this.#others.point(heard.pointers);
      case "left":
        return this.#part([heard.id]);
      case "lost":
        this.#notice.textContent = this.#table.say(this.#isTurnedAway ? "tableFull" : "reconnecting");
        this.#isTurnedAway = false;
        return this.#part();
    }
  }

  /** Catches up with the table, and sends again the moves that may not have arrived and still apply. */
  #rejoin({ state, players }: Welcome): void {
    const table = this.#table;
    this.#notice.textContent = "";
    table.absorb((engine) => engine.catchUp(JSON.stringify(state)), state.clock.milliseconds);
    if (table.signal.aborted) return;
    this.#meet(players);
    for (const json of table.play.engine.waiting()) this.send(JSON.parse(json));
    this.#presence.forgetHold();
  }

  #receive(move: Move, time: number): void {
    this.#notice.textContent = "";
    this.#others.release(move.by ?? "");
    // The relay has accepted it, so a refusal means that this game has gone astray. A new welcome mends that.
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
    // A move that is too large is not sent back, and would be sent again for ever.
    const refused = move ? [JSON.stringify(move)] : reason === "too-large" ? table.play.engine.waiting() : [];
    if (refused.length > 0) table.absorb((engine) => refused.forEach((json) => engine.withdraw(json)));
    this.#others.refresh();
    if (reason === "idle") this.#presence.forgetHold();
    else if (reason === "storage") this.#notice.textContent = table.say("notStored");
    else if (reason === "full") this.#isTurnedAway = true;
    else if (reason !== "stale" && reason !== "held") console.warn(`jig-svg: the relay says: ${message}`);
  }

  #meet(players: Player[]): void {
    for (const person of players) this.#update(person);
    if (this.#roster.name) this.#sendName();
  }

  #update(person: Player): void {
    this.#roster.update(person);
    if (person.id !== this.#you) this.#others.update(person);
  }

  /** Without `ids`, everyone has gone. */
  #part(ids?: string[]): void {
    this.#roster.remove(ids);
    this.#others.remove(ids);
  }

  #sendName(): void {
    this.#connection.send({ type: "name", name: this.#roster.name });
  }
}
