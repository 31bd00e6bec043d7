/** Fitting the game to the screen: the table's shape, whether the tray is out, and what the view shows. */

import type { Rect } from "#wasm";
import { centreOf, contains, inflated, scaleToFit, union } from "../geometry.ts";
import type { Progress } from "../saving/database.ts";
import type { Play } from "../state/play.ts";
import { isCramped, isSmall } from "./layout.ts";
import type { Shell } from "./shell.ts";

/** A table is laid out again if its proportions miss the screen's by more than this. */
const BAD_FIT = 1.4;

/** The space around what is fitted, as a share of a piece's side. */
const MARGIN = 0.15;

/** On a large screen, the game takes at most this share of the stage. The rest is free for sorting. */
const FULLEST = 0.82;

interface Parts {
  play: Play;
  shell: Shell;
  /** The part of the stage that the result's card leaves free, if that is open. */
  besideResult(): Rect | undefined;
  /** Ends any gesture, since the stage is about to change under it. */
  interrupt(): void;
  /** The unplayed table has been scattered again, which is nothing to save. */
  scattered(): void;
}

export class Framing {
  readonly #parts: Parts;
  #wasCramped = false;
  /** What the tray held when the player closed it on a small screen. */
  #dismissed: number[] | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Width over height of the room that the table has with the tray closed. */
  get aspect(): number {
    const { width, height } = this.#parts.shell.room;
    return width / height;
  }

  /** Whether the tray is where the loose pieces wait, and the stage is for the board. */
  get isTrayMain(): boolean {
    return this.#parts.play.tray.isOpen && isSmall(this.#parts.shell.room);
  }

  /** Whether a region lies outside a view that cannot be moved. */
  get hidesRegion(): boolean {
    const { camera, store } = this.#parts.play;
    return camera.isFixed && store.shown().some(({ bounds }) => !contains(camera.area, centreOf(bounds)));
  }

  /** Tells whether the stage's size changed. */
  measure(): boolean {
    return this.#parts.shell.measure(this.#parts.play.tray.isOpen);
  }

  /** What is stored of the tray. */
  get stored(): Progress["tray"] {
    const { tray } = this.#parts.play.store.state;
    return tray ? [...tray] : this.#dismissed && false;
  }

  /** Sets out a game that is new, or has been resumed with this tray. */
  begin(stored?: Progress["tray"]): void {
    const { tray, status } = this.#parts.play;
    tray.close();
    this.#wasCramped = this.#isCramped();
    this.#dismissed = stored === false ? [] : undefined;
    if (stored && !status.solved && this.#parts.play.store.has("tray")) tray.add(stored);
    else if (this.#wasCramped && !this.#dismissed) this.gather();
    this.measure();
    this.fit();
  }

  /** Whether a table is near enough to the proportions of the screen. */
  suits({ width, height }: Rect): boolean {
    const misfit = width / height / this.aspect;
    return this.#parts.shell.width <= 1 || Math.max(misfit, 1 / misfit) <= BAD_FIT;
  }

  resized(): void {
    const { play, shell, interrupt, scattered } = this.#parts;
    const [wasWide, wasShown] = [this.aspect > 1, shell.width > 1];
    if (!this.measure()) return;
    interrupt();
    const { unplayed, solved, shared, table } = play.status;
    const isScattered = unplayed && !shared && !this.suits(table);
    if (isScattered) {
      play.change((engine) => engine.scatter(this.aspect));
      scattered();
    }
    const [cramped, wasCramped] = [this.#isCramped(), this.#wasCramped];
    this.#wasCramped = cramped;
    if (cramped && !wasCramped && !play.tray.isOpen && !this.#dismissed) this.gather();
    if (wasCramped && !cramped && unplayed) play.tray.close();
    const isTrayChanged = this.measure();
    // A window that is only dragged to another shape must not disturb what a player has sorted.
    const hasTurned = wasShown && wasWide !== this.aspect > 1 && matchMedia("(pointer: coarse)").matches;
    if (hasTurned && !unplayed && !solved && !shared) this.#useNewShape();
    if (isScattered || isTrayChanged || hasTurned || play.camera.fitted) this.fit();
    else play.camera.rest();
  }

  toggleTray(): void {
    const { play, shell, interrupt } = this.#parts;
    interrupt();
    play.cancel();
    const [wasMain, held] = [this.isTrayMain, [...(play.store.state.tray ?? [])]];
    if (play.tray.isOpen) play.tray.close();
    else if (!isSmall(shell.room)) play.tray.add([]);
    else if (this.#dismissed?.length) play.tray.add(this.#dismissed);
    else this.gather();
    this.#dismissed = wasMain ? held : undefined;
    this.measure();
    if (wasMain && !play.status.unplayed && !play.status.shared) {
      // Other pieces may lie by now where the tray's did.
      if (this.suits(play.status.table)) play.tidy(held);
      else this.#useNewShape();
    }
    if (wasMain || this.isTrayMain || play.camera.fitted) this.fit();
    else play.camera.rest();
  }

  /** Puts the loose pieces in the tray. Those on the picture's space stay, unless it is to take `all`. */
  gather(all = false): void {
    const { store, tray } = this.#parts.play;
    const taken = [...store.regions.values()].filter(
      ({ bounds }) => all || !contains(store.about.picture, centreOf(bounds)),
    );
    store.set({ selected: [] });
    tray.add(taken.map(({ key }) => key));
  }

  /** Shows the picture's space, and the whole of every region on the table. */
  fit(): void {
    const { play, shell, besideResult } = this.#parts;
    const { picture, side } = play.store.about;
    if (play.status.solved)
      return play.camera.fit(inflated(picture, 0.03 * Math.max(picture.width, picture.height)), besideResult());
    const lying = [...play.store.regions.values()].filter((region) => !play.store.isInTray(region));
    const game = inflated(
      lying.reduce((all, { bounds }) => union(all, bounds), picture),
      MARGIN * side,
    );
    const fullness = (game.width * game.height * scaleToFit(game, shell) ** 2) / (shell.width * shell.height);
    const shrink = isSmall(shell.room) ? 1 : Math.min(1, Math.sqrt(FULLEST / fullness));
    const [width, height] = [shell.width * shrink, shell.height * shrink];
    play.camera.fit(game, { x: (shell.width - width) / 2, y: (shell.height - height) / 2, width, height });
  }

  #isCramped(): boolean {
    const { play, shell } = this.#parts;
    return shell.width > 1 && play.store.has("tray") && !play.status.solved && isCramped(shell.room, play.store.about);
  }

  #useNewShape(): void {
    const { play, shell } = this.#parts;
    if (!this.isTrayMain) {
      if (!this.suits(play.status.table)) play.change((engine) => engine.reshape(this.aspect));
      return;
    }
    const { picture } = play.store.about;
    const [scale, middle] = [scaleToFit(picture, shell), centreOf(picture)];
    const [width, height] = [shell.width / scale, shell.height / scale];
    play.change((engine) => engine.bringInto(middle.x - width / 2, middle.y - height / 2, width, height));
  }
}
