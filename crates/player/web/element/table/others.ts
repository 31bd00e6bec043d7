/** The other players: their pointers, and what they hold. */

import { make } from "../../game/dom.ts";
import { IDENTITY, type Point, centreOf } from "../../game/geometry.ts";
import type { Attachment } from "../../game/seat.ts";
import { type Carried, byDepth, motionOf } from "../../game/state/store.ts";
import type { Player, PlayerPointer } from "./generated/messages.ts";
import { POINTER_MS } from "./presence.ts";
import { colourOf, nameOf } from "./roster.ts";

/** A glide takes a little longer than the time between reports, so that it seldom stops. */
export const GLIDE_MS = 1.4 * POINTER_MS;

/** A pointer that holds nothing fades once it has been still for this long. */
const STILL_MS = 8000;

interface Other {
  person: Player;
  pointer: HTMLElement;
  at?: Point;
  carried?: Carried | undefined;
  stillTimer?: number;
}

export class Others {
  readonly #layer = make("div", { class: "others", "aria-hidden": "true" });
  readonly #table: Attachment;
  readonly #all = new Map<string, Other>();

  constructor(table: Attachment) {
    this.#table = table;
    table.shell.stage.append(this.#layer);
    table.play.camera.follow(() => {
      this.#layer.classList.toggle("panning", table.play.camera.moving);
      for (const other of this.#all.values()) this.#place(other);
    });
  }

  /** Someone has come, or has a new name or hold. */
  update(person: Player): void {
    const other = this.#all.get(person.id) ?? { person, pointer: make("div", { class: "pointer", hidden: "" }) };
    if (other.person.holds.join() !== person.holds.join()) other.carried = undefined;
    other.person = person;
    other.pointer.replaceChildren(make("bdi", {}, nameOf(person, this.#table.say)));
    other.pointer.style.setProperty("--player", colourOf(person));
    other.pointer.classList.toggle("holding", person.holds.length > 0);
    if (!this.#all.has(person.id)) this.#layer.append(other.pointer);
    this.#all.set(person.id, other);
    this.refresh();
  }

  /** A player's move ends their hold. */
  release(id: string): void {
    const other = this.#all.get(id);
    if (other) this.update({ ...other.person, holds: [] });
  }

  remove(ids: Iterable<string> = this.#all.keys()): void {
    for (const id of ids) {
      this.#all.get(id)?.pointer.remove();
      this.#all.delete(id);
    }
    this.refresh();
  }

  point(pointers: PlayerPointer[]): void {
    const now = performance.now();
    let isCarrying = false;
    for (const { id, x, y, motion } of pointers) {
      const other = this.#all.get(id);
      if (!other) continue;
      other.at = { x, y };
      this.#place(other);
      other.pointer.classList.remove("still");
      clearTimeout(other.stillTimer);
      other.stillTimer = window.setTimeout(() => other.pointer.classList.add("still"), STILL_MS);
      if (!other.carried || !motion) continue;
      other.carried = { ...other.carried, from: motionOf(other.carried, now), to: motion, startedAt: now };
      isCarrying = true;
    }
    if (isCarrying) this.#publish();
  }

  /** Finds what each holds again, since the regions may have changed. Whoever took hold first keeps it. */
  refresh(): void {
    const { store } = this.#table.play;
    for (const other of this.#all.values()) {
      const regions = [...new Set(other.person.holds.flatMap((piece) => store.regionOf(piece) ?? []))].toSorted(
        byDepth,
      );
      const { carried } = other;
      if (carried?.regions.length === regions.length && carried.regions.every((one, at) => one === regions[at]))
        continue;
      const atRest = { from: IDENTITY, to: IDENTITY, startedAt: 0, duration: GLIDE_MS };
      other.carried = regions[0] && { ...atRest, ...carried, regions, colour: colourOf(other.person) };
      if (regions[0]) other.at ??= centreOf(regions[0].bounds);
      this.#place(other);
    }
    this.#publish();
    if (store.state.held.some((region) => store.isTaken(region))) this.#table.interrupt();
  }

  #publish(): void {
    const { store } = this.#table.play;
    const taken = [...this.#all.values()].flatMap(({ carried }) => carried ?? []);
    if (taken.length + store.state.taken.length > 0) store.set({ taken });
  }

  #place({ pointer, at }: Other): void {
    if (!at) return;
    const { x, y } = this.#table.play.camera.toStage(at);
    pointer.style.translate = `${x}px ${y}px`;
    pointer.hidden = false;
  }
}
