/** Displays the other players' pointers, and the regions that those players are dragging. */

import { make } from "../../game/dom.ts";
import { IDENTITY, type Point, centreOf } from "../../game/geometry.ts";
import type { RelayContext } from "../../game/seat.ts";
import { type MovingRegions, byDepth, motionOf } from "../../game/state/store.ts";
import type { Player, PlayerPointer } from "./generated/messages.ts";
import { POINTER_MS } from "./presence.ts";
import { colourOf, nameOf } from "./roster.ts";

/**
 * The duration of the animation between two reported positions of another player's pointer. It is slightly longer than
 * the interval between reports, so that the motion rarely pauses.
 */
export const GLIDE_MS = 1.4 * POINTER_MS;

/** The time without movement after which another player's pointer fades out, unless that player holds a region. */
const STILL_MS = 8000;

interface OtherPlayer {
  person: Player;
  pointer: HTMLElement;
  at?: Point;
  carried?: MovingRegions | undefined;
  stillTimer?: number;
}

export class OtherPlayers {
  readonly #layer = make("div", { class: "others", "aria-hidden": "true" });
  readonly #table: RelayContext;
  readonly #players = new Map<string, OtherPlayer>();

  constructor(table: RelayContext) {
    this.#table = table;
    table.shell.stage.append(this.#layer);
    table.play.camera.follow(() => {
      this.#layer.classList.toggle("panning", table.play.camera.moving);
      for (const other of this.#players.values()) this.#place(other);
    });
  }

  /** Adds another player to the display, or updates that player's name and held regions. */
  update(person: Player): void {
    const other = this.#players.get(person.id) ?? { person, pointer: make("div", { class: "pointer", hidden: "" }) };
    if (other.person.holds.join() !== person.holds.join()) other.carried = undefined;
    other.person = person;
    other.pointer.replaceChildren(make("bdi", {}, nameOf(person, this.#table.say)));
    other.pointer.style.setProperty("--player", colourOf(person));
    other.pointer.classList.toggle("holding", person.holds.length > 0);
    if (!this.#players.has(person.id)) this.#layer.append(other.pointer);
    this.#players.set(person.id, other);
    this.refresh();
  }

  /**
   * Clears the regions held by the player `id`. Call this when that player makes a move, since a move releases them.
   */
  release(id: string): void {
    const other = this.#players.get(id);
    if (other) this.update({ ...other.person, holds: [] });
  }

  remove(ids: Iterable<string> = this.#players.keys()): void {
    for (const id of ids) {
      this.#players.get(id)?.pointer.remove();
      this.#players.delete(id);
    }
    this.refresh();
  }

  movePointers(pointers: PlayerPointer[]): void {
    const now = performance.now();
    let isCarrying = false;
    for (const { id, x, y, motion } of pointers) {
      const other = this.#players.get(id);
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

  /**
   * Recomputes which regions each other player holds, since the regions may have changed. Cancels the local player's
   * drag if another player took hold of one of its regions first.
   */
  refresh(): void {
    const { store } = this.#table.play;
    for (const other of this.#players.values()) {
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
    if (store.state.held.some((region) => store.isHeldByOther(region))) this.#table.interrupt();
  }

  #publish(): void {
    const { store } = this.#table.play;
    const taken = [...this.#players.values()].flatMap(({ carried }) => carried ?? []);
    if (taken.length + store.state.taken.length > 0) store.set({ taken });
  }

  #place({ pointer, at }: OtherPlayer): void {
    if (!at) return;
    const { x, y } = this.#table.play.camera.toStage(at);
    pointer.style.translate = `${x}px ${y}px`;
    pointer.hidden = false;
  }
}
