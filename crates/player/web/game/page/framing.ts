/** Decides what the view shows: it fits the view to the game, and brings regions into view. */

import type { Rect } from "#wasm";
import { centreOf, contains, inflated, scaleToFit, union } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import { isSmall } from "./layout.ts";
import type { Shell } from "./shell.ts";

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
}

export class Framing {
  readonly #deps: FramingDeps;

  constructor(deps: FramingDeps) {
    this.#deps = deps;
  }

  /** Whether panning is disabled and the centre of some region on the table lies outside the view. */
  get hasRegionOutOfView(): boolean {
    const { camera, store } = this.#deps.play;
    return camera.isFixed && store.shown().some(({ bounds }) => !contains(camera.area, centreOf(bounds)));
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

  /** Updates the view after the stage has changed. A view that the player has moved is fitted only if `isForced`. */
  refit(isForced: boolean): void {
    const { camera } = this.#deps.play;
    if (isForced || camera.fitted) this.fit();
    else camera.rest();
  }

  /**
   * Brings the regions of `pieces` into view, unless they are in the tray. If the player has zoomed in, the view pans to
   * a single region, and zooms out only for several.
   */
  show(pieces: number[]): void {
    const { camera, store } = this.#deps.play;
    const regions = pieces.map((piece) => store.regionOf(piece)!).filter((region) => store.isShown(region));
    const centres = regions.map(({ bounds }) => centreOf(bounds));
    const inView = inflated(
      camera.area,
      -Math.min(store.about.side / 2, camera.area.width / 4, camera.area.height / 4),
    );
    if (centres.every((centre) => contains(inView, centre))) return;
    if (camera.fitted || centres.length > 1) this.fit();
    else camera.reveal(centres[0]!);
  }
}
