/** Adapts the game to the screen: chooses the table's aspect ratio, and opens and closes the tray. */

import type { Engine, Rect } from "#wasm";
import { centreOf, scaleToFit } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Framing } from "./framing.ts";
import { isCramped, isSmall } from "./layout.ts";
import type { Shell } from "./shell.ts";

/** The largest factor by which the table's aspect ratio may differ from the screen's before it is laid out again. */
const MAX_ASPECT_MISMATCH = 1.4;

interface ScreenDeps {
  play: Play;
  shell: Shell;
  framing: Framing;
  /** Cancels any drag or other gesture. Called when the stage's size or layout changes. */
  interrupt(): void;
  /** Called after an unplayed game is scattered again to fit a new screen shape, a change that need not be saved. */
  scattered(): void;
}

export class Screen {
  readonly #deps: ScreenDeps;
  #wasCramped = false;

  constructor(deps: ScreenDeps) {
    this.#deps = deps;
  }

  /** The aspect ratio (width / height) of the space that the table has when the tray is closed. */
  get aspect(): number {
    const { width, height } = this.#deps.shell.room;
    return width / height;
  }

  /** Whether the tray is open on a small screen, where it holds the loose pieces and the stage shows the board. */
  get isTrayPrimary(): boolean {
    return this.#deps.play.isTrayOpen && isSmall(this.#deps.shell.room);
  }

  /** Updates the layout from the container's current size, and returns whether the stage's size changed. */
  measure(): boolean {
    return this.#deps.shell.measure(this.#deps.play.isTrayOpen);
  }

  /** Sets up the tray and the view for a new, resumed or finished game. */
  begin(): void {
    const { play, framing } = this.#deps;
    this.#wasCramped = this.#isCramped();
    if (play.isTrayOpen && !play.store.has("tray")) this.#adjustTray(emptyTray);
    if (this.#wasCramped) this.#openTrayForScreen();
    this.measure();
    framing.fit();
  }

  /** Returns whether a table of the given size is close enough to the screen's aspect ratio to keep its layout. */
  suits({ width, height }: Rect): boolean {
    const misfit = width / height / this.aspect;
    return this.#deps.shell.width <= 1 || Math.max(misfit, 1 / misfit) <= MAX_ASPECT_MISMATCH;
  }

  resized(): void {
    const { play, shell, framing, interrupt, scattered } = this.#deps;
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
    if (cramped && !wasCramped) this.#openTrayForScreen();
    if (wasCramped && !cramped && unplayed && play.isTrayOpen) this.#adjustTray(emptyTray);
    const isTrayChanged = this.measure();
    // Rearrange a game in progress only when a device rotates. Resizing a window must not disturb sorted pieces.
    const hasTurned = wasShown && wasWide !== this.aspect > 1 && matchMedia("(pointer: coarse)").matches;
    if (hasTurned && !unplayed && !solved && !shared) this.#useNewShape();
    framing.refit(isScattered || isTrayChanged || hasTurned);
  }

  toggleTray(): void {
    const { play, shell, framing, interrupt } = this.#deps;
    interrupt();
    const small = isSmall(shell.room);
    const toggle = (engine: Engine) => {
      if (!play.isTrayOpen) engine.openTray(small);
      else if (!small) engine.closeTray();
      else engine.dismissTray(play.sortedPieces(), this.suits(play.status.table) ? undefined : this.aspect);
    };
    play.change(toggle, small ? [] : play.selected);
    this.measure();
    framing.refit(small);
  }

  /** Shows the result of an undo or a redo that has moved `pieces`, and may have opened or closed the tray. */
  stepped(pieces: number[], isTableResized: boolean): void {
    const { shell, framing } = this.#deps;
    const isTrayToggled = this.measure();
    if (isTrayToggled || isTableResized) framing.refit(isTrayToggled && isSmall(shell.room));
    framing.show(pieces);
  }

  #isCramped(): boolean {
    const { play, shell } = this.#deps;
    return shell.width > 1 && play.store.has("tray") && !play.status.solved && isCramped(shell.room, play.store.about);
  }

  #openTrayForScreen(): void {
    const { play } = this.#deps;
    if (!play.isTrayOpen && !play.status.trayDismissed) this.#adjustTray((engine) => engine.openTrayForScreen());
  }

  /** Changes the tray without saving the game, since a page that is only viewed stores nothing. */
  #adjustTray(action: (engine: Engine) => void): void {
    const { engine, store } = this.#deps.play;
    action(engine);
    store.sync({ selected: [] });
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

function emptyTray(engine: Engine): void {
  engine.setTray(undefined, false);
}
