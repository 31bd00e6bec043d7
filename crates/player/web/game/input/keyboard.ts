/** Keyboard input, with which the whole game can be played. */

import type { PuzzleInfo } from "#wasm";
import { type Point, centreOf, inflated, nearestIn } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Pointers } from "./pointers.ts";
import type { Region } from "../state/store.ts";
import type { Shell } from "../page/shell.ts";
import type { Command } from "../controls/toolbar.ts";
import type { Translate } from "../words.ts";

/** The factor by which holding Shift multiplies the distance that an arrow key moves the held region. */
const SHIFT_STEPS = 10;

export const ARROWS: Record<string, Point> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const COMMANDS: Record<string, Command> = { "+": "zoomIn", "=": "zoomIn", "-": "zoomOut", 0: "fit", h: "hint" };

interface KeyboardDeps {
  play: Play;
  shell: Shell;
  pointers: Pointers;
  about: PuzzleInfo;
  say: Translate;
  use(command: Command): void;
}

/**
 * Handles key presses for selecting, moving, turning and dropping regions. An arrow key moves a held region by the snap
 * distance, so the region cannot jump over the zone in which it would snap to a neighbour.
 */
export class Keyboard {
  readonly #deps: KeyboardDeps;
  /** The keyboard cursor: the number of one piece in the region that key presses act on. */
  #cursor: number | undefined;
  /** The keys of the regions that the player has marked with Space, to move them together. */
  #marked: number[] = [];
  /** The current centre of the region held by keyboard, in table coordinates. */
  #carriedAt: Point = { x: 0, y: 0 };
  #turn = 0;

  constructor(deps: KeyboardDeps, signal: AbortSignal) {
    this.#deps = deps;
    const { shell, play, pointers } = deps;
    shell.element.addEventListener("keydown", (event) => this.#handle(event) && event.preventDefault(), { signal });
    // When the puzzle fills the page, handle keys even if nothing has the focus, so that no click is needed first.
    const unclaimed = (event: KeyboardEvent) => {
      const hasNoFocus = event.target === document.body || event.target === document.documentElement;
      if (hasNoFocus && !event.defaultPrevented && shell.fillsPage && this.#handle(event)) event.preventDefault();
    };
    document.addEventListener("keydown", unclaimed, { signal });
    shell.input.addEventListener("keyup", (event) => event.key === "Tab" && shell.element.classList.add("keyboard"), {
      signal,
    });
    shell.input.addEventListener("blur", () => pointers.busy || play.cancel(), { signal });
    shell.playArea.addEventListener("pointerdown", () => (this.#marked = []), { signal });
  }

  /** Moves the keyboard cursor to the region that contains `piece`, and makes that region the only selection. */
  point(piece: number): void {
    this.#marked = [];
    this.#moveCursor(piece);
  }

  #moveCursor(piece: number): void {
    this.#cursor = piece;
    this.#deps.play.select([...this.#marked, piece]);
  }

  #handle(event: KeyboardEvent): boolean {
    const { play, shell, pointers, use } = this.#deps;
    const [key, target] = [keyOf(event), event.target as Element];
    if (play.store.state.paused || target.closest(".card")) return false;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      const command = event.altKey ? undefined : historyCommand(key, event.shiftKey);
      if (command) use(command);
      return command !== undefined;
    }
    if (event.defaultPrevented || (target.closest("button") && (key === "enter" || key === " "))) return false;
    if (pointers.busy) {
      if (key === "escape") pointers.cancel();
      if (key === "r" || key === " ") pointers.turn(event.shiftKey ? -1 : 1);
      return key !== "tab";
    }
    const command = key === "enter" && play.status.solved ? "result" : COMMANDS[key];
    if (command) use(command);
    const handled =
      command !== undefined ||
      (!play.status.solved && (play.holding ? this.#carry(key, event.shiftKey) : this.#browse(key, event.shiftKey)));
    if (handled && command !== "result") {
      shell.element.classList.add("keyboard");
      shell.focus();
    }
    return handled;
  }

  #browse(key: string, shifted: boolean): boolean {
    const { play, shell, about, say } = this.#deps;
    const current = this.#current();
    const arrow = ARROWS[key];
    if (arrow || key === "n" || key === "p") {
      this.#navigate(current, arrow, key === "p" || (arrow && arrow.x + arrow.y < 0) ? -1 : 1);
    } else if (key === "escape" && play.selected.length + play.store.state.hinted.length > 0) {
      this.#marked = [];
      play.store.set({ selected: [], hinted: [] });
    } else if (!current) {
      return false;
    } else if (key === " ") {
      this.#mark(current);
    } else if (key === "enter" || (key === "t" && play.store.isInTray(current))) {
      this.#pickUp(current);
    } else if (key === "r" && about.rules.turns > 1) {
      const { key: piece } = this.#selectMarked(current);
      play.turnInPlace(piece, shifted ? -1 : 1);
      shell.announce(say("turned", { degrees: (play.store.regionOf(piece)!.turn * 360) / about.rules.turns }));
    } else if (key === "t" && play.store.has("tray")) {
      this.#pickUp(current);
      this.#putAside();
    } else {
      return false;
    }
    return true;
  }

  /**
   * Returns the region that key presses act on, or undefined if there is none or it is locked or filtered out.
   * Selecting a region with a pointer also moves the keyboard cursor.
   */
  #current(): Region | undefined {
    const { store, selected } = this.#deps.play;
    const isCursorKept = this.#marked.length > 0 || selected.length === 0 || selected.includes(this.#cursor ?? -1);
    const region = store.regionOf((isCursorKept ? this.#cursor : selected[0]) ?? -1);
    return region && !region.locked && !store.isFilteredOut(region) ? region : undefined;
  }

  #mark(region: Region): void {
    const { play, shell, say } = this.#deps;
    if (play.store.isInTray(region)) return shell.announce(say("inTray"));
    const others = this.#marked.filter((other) => other !== region.key);
    this.#marked = others.length < this.#marked.length ? others : [...others, region.key];
    this.#moveCursor(region.key);
    shell.announce(say("selected", { count: this.#marked.length }));
  }

  /**
   * Replaces the selection with the regions that the user marked with Space, if any, and clears the marks. Returns
   * `current` if it was marked or no region was, and otherwise the first selected region.
   */
  #selectMarked(current: Region): Region {
    const { play } = this.#deps;
    const [group, isMarked] = [this.#marked, this.#marked.includes(current.key)];
    this.#marked = [];
    if (group.length > 0) play.select(group);
    const taken = (group.length > 0 && !isMarked && play.store.regionOf(play.selected[0] ?? -1)) || current;
    this.#cursor = taken.key;
    return taken;
  }

  #pickUp(current: Region): void {
    const { play, shell, say } = this.#deps;
    const region = this.#selectMarked(current);
    [this.#carriedAt, this.#turn] = [pickUpPoint(play, region), region.turn];
    shell.focus();
    if (play.store.isInTray(region)) play.lift(region.key, this.#carriedAt);
    else play.grab(region.key);
    shell.announce(say("grabbed"));
  }

  #putAside(): void {
    const { play, shell, say, use } = this.#deps;
    const { held } = play.store.state;
    if (!play.isTrayOpen) {
      // Opening the tray releases the held regions, so pick them up again afterwards.
      use("tray");
      play.select(held.map(({ key }) => key));
      if (held[0]) play.grab(held[0].key);
    }
    shell.announce(say(play.mayPutAside ? "inTray" : "cancelled"));
    play.putAside();
  }

  #carry(key: string, shifted: boolean): boolean {
    const { play, shell, about, say } = this.#deps;
    const arrow = ARROWS[key];
    if (arrow) {
      const length = about.rules.snap * (shifted ? SHIFT_STEPS : 1);
      const from = this.#carriedAt;
      let to = { x: from.x + arrow.x * length, y: from.y + arrow.y * length };
      // A fixed view cannot pan, so stop the region one piece outside it, where it can still join a piece at the edge.
      if (play.camera.isFixed) to = nearestIn(inflated(play.camera.area, about.side), to);
      play.drag(to.x - from.x, to.y - from.y);
      play.camera.reveal((this.#carriedAt = to));
    } else if (key === "r" && about.rules.turns > 1) {
      this.#turnHeld(shifted);
    } else if (key === "t" && play.store.has("tray")) {
      this.#putAside();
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
    const { play, shell, about, say } = this.#deps;
    const { turns } = about.rules;
    play.turn(backwards ? -1 : 1, this.#carriedAt);
    this.#turn = (this.#turn + turns + (backwards ? -1 : 1)) % turns;
    shell.announce(say("turned", { degrees: (this.#turn * 360) / turns }));
  }

  /**
   * Moves the keyboard cursor to the nearest region in the direction of `arrow`. Without an arrow, or from the tray,
   * moves it `by` places in reading order, in which the tray's pieces come last.
   */
  #navigate(current: Region | undefined, arrow: Point | undefined, by: number): void {
    const { play, shell, about, say } = this.#deps;
    const row = (region: Region) => Math.round(centre(region).y / (1.5 * about.side));
    const movable = play.store.shown().filter((region) => !region.locked);
    const onTable = movable.toSorted((a, b) => row(a) - row(b) || centre(a).x - centre(b).x);
    const regions = [...onTable, ...play.regionsInTray()];
    const inOrder = regions.at(current ? (regions.indexOf(current) + by) % regions.length : 0);
    const isSpatial = arrow && current && !play.store.isInTray(current);
    const next = isSpatial ? (nearest(onTable, centre(current), arrow) ?? current) : inOrder;
    if (!next) return;
    this.#moveCursor(next.key);
    const { pieces, inner, placed } = next;
    const values = { index: regions.indexOf(next) + 1, count: regions.length, pieces: pieces.length };
    const name = say(pieces.length > 1 ? "region" : inner || placed ? "piece" : "edgePiece", values);
    const isInTray = play.store.isInTray(next);
    if (!isInTray) play.camera.reveal(centre(next));
    shell.announce(pieces.length === 1 ? about.names[next.key] : undefined, name, isInTray ? say("inTray") : undefined);
  }
}

/**
 * Returns the table position of `region`'s centre after it is picked up by keyboard. A piece from the tray appears at
 * the centre of the view.
 */
export function pickUpPoint({ store, camera }: Play, region: Region): Point {
  return centreOf(store.isInTray(region) ? camera.area : region.bounds);
}

function historyCommand(key: string, shifted: boolean): Command | undefined {
  if (key === "y" || (key === "z" && shifted)) return "redo";
  return key === "z" ? "undo" : undefined;
}

/** Returns the event's key in lower case. On a non-Latin layout, returns the letter that a US keyboard has there. */
function keyOf({ key, code }: KeyboardEvent): string {
  const latin = /^Key([A-Z])$/.exec(code)?.[1];
  return (latin && key > "~" ? latin : key).toLowerCase();
}

function centre(region: Region): Point {
  return centreOf(region.bounds);
}

/**
 * Returns the region nearest to `from` in `direction`, as in spatial navigation, or undefined if there is none.
 *
 * Only regions within a cone around the direction count. Sideways distance costs twice as much as distance ahead, so a
 * region that is in line wins over a nearer region that is off to the side.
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
