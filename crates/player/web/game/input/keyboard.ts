/** The whole game by keyboard. */

import type { About } from "#wasm";
import { type Point, centreOf } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Pointers } from "./pointers.ts";
import type { Region } from "../state/store.ts";
import type { Shell } from "../page/shell.ts";
import type { Tool } from "../controls/toolbar.ts";
import type { Say } from "../words.ts";

/** With Shift, an arrow moves this many steps. */
const LEAP = 10;

const ARROWS: Record<string, Point> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const TOOLS: Record<string, Tool> = { "+": "zoomIn", "=": "zoomIn", "-": "zoomOut", 0: "fit", h: "hint" };

interface Parts {
  play: Play;
  shell: Shell;
  pointers: Pointers;
  about: About;
  say: Say;
  use(tool: Tool): void;
}

/** One step is the snap distance, so that some step always lands near enough to join. */
export class Keyboard {
  readonly #parts: Parts;
  /** A piece of the region that the keys act on. */
  #cursor: number | undefined;
  /** The regions gathered with Space. */
  #group: number[] = [];
  /** Where the middle of the held region now is. */
  #carriedAt: Point = { x: 0, y: 0 };
  #turn = 0;

  constructor(parts: Parts, signal: AbortSignal) {
    this.#parts = parts;
    const { shell, play, pointers } = parts;
    shell.element.addEventListener("keydown", (event) => this.#handle(event) && event.preventDefault(), { signal });
    shell.input.addEventListener("keyup", (event) => event.key === "Tab" && shell.element.classList.add("keyboard"), {
      signal,
    });
    shell.input.addEventListener("blur", () => pointers.busy || play.cancel(), { signal });
    shell.input.addEventListener("pointerdown", () => (this.#group = []), { signal });
  }

  /** Makes the region of `piece` the one that the keys act on. */
  point(piece: number): void {
    this.#cursor = piece;
    this.#parts.play.select([...this.#group, piece]);
  }

  #handle(event: KeyboardEvent): boolean {
    const { play, shell, pointers, use } = this.#parts;
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey) {
      const tool = event.altKey
        ? undefined
        : key === "y" || (key === "z" && event.shiftKey)
          ? "redo"
          : key === "z"
            ? "undo"
            : undefined;
      if (tool) use(tool);
      return tool !== undefined;
    }
    if (event.target !== shell.input) return false;
    if (pointers.busy) {
      if (key === "escape") pointers.cancel();
      if (key === "r" || key === " ") pointers.turn(event.shiftKey ? -1 : 1);
      return key !== "tab";
    }
    const tool = TOOLS[key];
    if (tool) use(tool);
    const handled =
      tool !== undefined ||
      (!play.status.solved && (play.holding ? this.#carry(key, event.shiftKey) : this.#browse(key, event.shiftKey)));
    if (handled) shell.element.classList.add("keyboard");
    return handled;
  }

  #browse(key: string, shifted: boolean): boolean {
    const { play, shell, say } = this.#parts;
    const current =
      play.selected.length === 1 && this.#group.length === 0
        ? play.store.regionOf(play.selected[0]!)
        : play.store.regionOf(this.#cursor ?? -1);
    const arrow = ARROWS[key];
    if (arrow || key === "n" || key === "p") {
      this.#choose(current, arrow, key === "p" ? -1 : 1);
    } else if (key === "escape" && play.selected.length > 0) {
      this.#group = [];
      play.select([]);
    } else if (key === " " && current) {
      const { key: piece } = current;
      this.#group = this.#group.includes(piece)
        ? this.#group.filter((other) => other !== piece)
        : [...this.#group, piece];
      this.point(piece);
      shell.announce(say("selected", { count: this.#group.length }));
    } else if ((key === "enter" || key === "r") && current) {
      [this.#cursor, this.#group] = [current.key, []];
      [this.#carriedAt, this.#turn] = [centreOf(current.bounds), current.turn];
      play.grab(current.key);
      shell.announce(say("grabbed"));
      if (key === "r") this.#turnHeld(shifted);
      if (key === "r") play.drop();
    } else {
      return false;
    }
    return true;
  }

  #carry(key: string, shifted: boolean): boolean {
    const { play, shell, about, say } = this.#parts;
    const arrow = ARROWS[key];
    if (arrow) {
      const length = about.rules.snap * (shifted ? LEAP : 1);
      play.drag(arrow.x * length, arrow.y * length);
      this.#carriedAt = { x: this.#carriedAt.x + arrow.x * length, y: this.#carriedAt.y + arrow.y * length };
      play.camera.reveal(this.#carriedAt);
    } else if (key === "r") {
      this.#turnHeld(shifted);
    } else if (key === "enter" || key === " ") {
      shell.announce(say("dropped"));
      play.drop();
      if (this.#cursor !== undefined) this.point(this.#cursor);
    } else if (key === "escape") {
      play.cancel();
      shell.announce(say("cancelled"));
    } else {
      return false;
    }
    return true;
  }

  #turnHeld(backwards: boolean): void {
    const { play, shell, about, say } = this.#parts;
    const { turns } = about.rules;
    play.turn(backwards ? -1 : 1, this.#carriedAt);
    this.#turn = (this.#turn + turns + (backwards ? -1 : 1)) % turns;
    shell.announce(say("turned", { degrees: (this.#turn * 360) / turns }));
  }

  /** Goes to the nearest region in the `arrow`'s direction, or else `by` places in reading order. */
  #choose(current: Region | undefined, arrow: Point | undefined, by: number): void {
    const { play, shell, about, say } = this.#parts;
    const row = (region: Region) => Math.round(centre(region).y / (1.5 * about.side));
    const regions = play.store.shown().toSorted((a, b) => row(a) - row(b) || centre(a).x - centre(b).x);
    const inOrder = regions.at(current ? (regions.indexOf(current) + by) % regions.length : 0);
    const next = arrow && current ? (nearest(regions, centre(current), arrow) ?? current) : inOrder;
    if (!next) return;
    this.point(next.key);
    play.camera.reveal(centre(next));
    const { pieces, inner } = next;
    const values = { index: regions.indexOf(next) + 1, count: regions.length, pieces: pieces.length };
    shell.announce(say(pieces.length > 1 ? "region" : inner ? "piece" : "edgePiece", values));
  }
}

/** On a layout without Latin letters, a key stands for the letter that a US keyboard has there. */
function keyOf({ key, code }: KeyboardEvent): string {
  const latin = /^Key([A-Z])$/.exec(code)?.[1];
  return (latin && key > "~" ? latin : key).toLowerCase();
}

function centre(region: Region): Point {
  return centreOf(region.bounds);
}

/**
 * The nearest region in a direction, as in spatial navigation.
 *
 * Only regions within a cone about the direction count. Distance to the side costs twice as much as distance ahead, so
 * a region that is in line wins over a nearer one that is off it.
 */
function nearest(regions: Region[], from: Point, direction: Point): Region | undefined {
  const costs = regions.map((region) => {
    const [dx, dy] = [centre(region).x - from.x, centre(region).y - from.y];
    const [ahead, aside] = [dx * direction.x + dy * direction.y, Math.abs(dx * direction.y - dy * direction.x)];
    return ahead > aside / 2 ? ahead + 2 * aside : Infinity;
  });
  const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
  return least < Infinity ? regions[costs.indexOf(least)] : undefined;
}
