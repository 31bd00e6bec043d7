/** Fits the game to the screen: chooses the table's aspect ratio, whether the tray is open, and what the view shows. */

import type { Rect } from "#wasm";
import { centreOf, contains, inflated, scaleToFit, union } from "../geometry.ts";
import type { Progress } from "../saving/database.ts";
import type { Play } from "../state/play.ts";
import { isCramped, isSmall } from "./layout.ts";
import type { Shell } from "./shell.ts";

/** The largest factor by which the table's aspect ratio may differ from the screen's before it is laid out again. */
const MAX_ASPECT_MISMATCH = 1.4;

/** The margin around the game when the view is fitted to it, as a fraction of a piece's side length. */
const MARGIN = 0.15;

/**
 * The largest fraction of the viewport's area that the board and pieces fill when the view is fitted on a large screen.
 * The rest is left free for sorting pieces.
 */
const MAX_STAGE_FILL = 0.82;

interface FramingDeps {
  play: Play;
  shell: Shell;
  /** Returns the part of the stage that the result dialog leaves free, or undefined if that dialog is not open. */
  areaBesideResult(): Rect | undefined;
  /** Cancels any pointer gesture. Called when the stage's size or layout changes. */
  interrupt(): void;
  /** Called after an unplayed game is scattered again to fit a new screen shape, a change that need not be saved. */
  scattered(): void;
}

export class Framing {
  readonly #deps: FramingDeps;
  #wasCramped = false;
  /**
   * The pieces that were in the tray when the player closed it on a small screen. Undefined unless it was so closed.
   */
  #dismissed: number[] | undefined;

  constructor(deps: FramingDeps) {
    this.#deps = deps;
  }

  /** The aspect ratio (width / height) of the space that the table has when the tray is closed. */
  get aspect(): number {
    const { width, height } = this.#deps.shell.room;
    return width / height;
  }

  /** Whether the tray is open on a small screen, where it holds the loose pieces and the stage shows the board. */
  get isTrayPrimary(): boolean {
    return this.#deps.play.tray.isOpen && isSmall(this.#deps.shell.room);
  }

  /** Whether panning is disabled and the centre of some region on the table lies outside the view. */
  get hasRegionOutOfView(): boolean {
    const { camera, store } = this.#deps.play;
    return camera.isFixed && store.shown().some(({ bounds }) => !contains(camera.area, centreOf(bounds)));
  }

  /** Updates the layout from the container's current size, and returns whether the stage's size changed. */
  measure(): boolean {
    return this.#deps.shell.measure(this.#deps.play.tray.isOpen);
  }

  /**
   * The tray's state for saving: the piece numbers if the tray is open, false if the user closed it on a small screen,
   * and otherwise undefined.
   */
  get stored(): Progress["tray"] {
    const { tray } = this.#deps.play.store.state;
    return tray ? [...tray] : this.#dismissed && false;
  }

  /** Sets up the tray and the view for a new or resumed game. `stored` is the saved state of the tray, if any. */
  begin(stored?: Progress["tray"]): void {
    const { tray, status } = this.#deps.play;
    tray.close();
    this.#wasCramped = this.#isCramped();
    this.#dismissed = stored === false ? [] : undefined;
    if (stored && !status.solved && this.#deps.play.store.has("tray")) tray.add(stored);
    else if (this.#wasCramped && !this.#dismissed) this.gather();
    this.measure();
    this.fit();
  }

  /** Returns whether a table of the given size is close enough to the screen's aspect ratio to keep its layout. */
  suits({ width, height }: Rect): boolean {
    const misfit = width / height / this.aspect;
    return this.#deps.shell.width <= 1 || Math.max(misfit, 1 / misfit) <= MAX_ASPECT_MISMATCH;
  }

  resized(): void {
    const { play, shell, interrupt, scattered } = this.#deps;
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
    // Rearrange a game in progress only when a device rotates. Resizing a window must not disturb sorted pieces.
    const hasTurned = wasShown && wasWide !== this.aspect > 1 && matchMedia("(pointer: coarse)").matches;
    if (hasTurned && !unplayed && !solved && !shared) this.#useNewShape();
    if (isScattered || isTrayChanged || hasTurned || play.camera.fitted) this.fit();
    else play.camera.rest();
  }

  toggleTray(): void {
    const { play, shell, interrupt } = this.#deps;
    interrupt();
    play.cancel();
    const [wasMain, held] = [this.isTrayPrimary, [...(play.store.state.tray ?? [])]];
    if (play.tray.isOpen) play.tray.close();
    else if (!isSmall(shell.room)) play.tray.add([]);
    else if (this.#dismissed?.length) play.tray.add(this.#dismissed);
    else this.gather();
    this.#dismissed = wasMain ? held : undefined;
    this.measure();
    if (wasMain && !play.status.unplayed && !play.status.shared) {
      // Other pieces may now lie where the tray's pieces used to be, so lay the tray's pieces out again.
      if (this.suits(play.status.table)) play.tidy(held);
      else this.#useNewShape();
    }
    if (wasMain || this.isTrayPrimary || play.camera.fitted) this.fit();
    else play.camera.rest();
  }

  /** Moves the loose pieces into the tray. Pieces that lie on the board stay there unless `all` is true. */
  gather(all = false): void {
    const { store, tray } = this.#deps.play;
    const taken = [...store.regions.values()].filter(
      ({ bounds }) => all || !contains(store.about.picture, centreOf(bounds)),
    );
    store.set({ selected: [] });
    tray.add(taken.map(({ key }) => key));
  }

  /** Zooms and pans the view to show the whole board and every region on the table. */
  fit(): void {
    const { play, shell, areaBesideResult } = this.#deps;
    const { picture, side } = play.store.about;
    if (play.status.solved)
      return play.camera.fit(inflated(picture, 0.03 * Math.max(picture.width, picture.height)), areaBesideResult());
    const lying = [...play.store.regions.values()].filter((region) => !play.store.isInTray(region));
    const game = inflated(
      lying.reduce((all, { bounds }) => union(all, bounds), picture),
      MARGIN * side,
    );
    const fullness = (game.width * game.height * scaleToFit(game, shell) ** 2) / (shell.width * shell.height);
    const shrink = isSmall(shell.room) ? 1 : Math.min(1, Math.sqrt(MAX_STAGE_FILL / fullness));
    const [width, height] = [shell.width * shrink, shell.height * shrink];
    play.camera.fit(game, { x: (shell.width - width) / 2, y: (shell.height - height) / 2, width, height });
  }

  #isCramped(): boolean {
    const { play, shell } = this.#deps;
    return shell.width > 1 && play.store.has("tray") && !play.status.solved && isCramped(shell.room, play.store.about);
  }

  #useNewShape(): void {
    const { play, shell } = this.#deps;
    if (!this.isTrayPrimary) {
      if (!this.suits(play.status.table)) play.change((engine) => engine.reshape(this.aspect));
      return;
    }
    const { picture } = play.store.about;
    const [scale, middle] = [scaleToFit(picture, shell), centreOf(picture)];
    const [width, height] = [shell.width / scale, shell.height / scale];
    play.change((engine) => engine.bringInto(middle.x - width / 2, middle.y - height / 2, width, height));
  }
}
