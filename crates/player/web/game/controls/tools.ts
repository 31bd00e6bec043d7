/** What each tool does. */

import type { About } from "#wasm";
import type { PuzzleControls } from "../api.ts";
import type { Artwork } from "../paint/artwork.ts";
import { readPreferences, writePreferences } from "../saving/preferences.ts";
import type { Card } from "./card.ts";
import { make } from "../dom.ts";
import { FullScreen } from "../page/full-screen.ts";
import { Keyboard } from "../input/keyboard.ts";
import { centreOf } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Pointers } from "../input/pointers.ts";
import type { Shell } from "../page/shell.ts";
import type { Sound } from "./sound.ts";
import { type Tool, Toolbar } from "./toolbar.ts";
import type { Say } from "../words.ts";

const TABLE_COLOURS = ["#44545a", "#1d2326", "#2f5d46", "#6b4a35", "#d9d4c7"];
const ZOOM_STEP = 1.5;

interface Parts {
  play: Play;
  shell: Shell;
  pointers: Pointers;
  card: Card;
  sound: Sound;
  artwork: Artwork;
  about: About;
  say: Say;
  controls: PuzzleControls;
  frame: HTMLElement | SVGElement;
  fit(): void;
}

export class Tools {
  readonly bar: Toolbar;
  readonly #parts: Parts;
  readonly #keyboard: Keyboard;
  readonly #fullScreen: FullScreen;
  readonly #boxTop: HTMLCanvasElement;
  readonly #preferences = readPreferences();

  constructor(parts: Parts, signal: AbortSignal) {
    const { play, shell, pointers, about, say } = (this.#parts = parts);
    const use = (tool: Tool) => this.bar.isEnabled(tool) && this.#actions[tool]();
    this.bar = new Toolbar(say, about.text.credit ?? "", use);
    this.#keyboard = new Keyboard({ ...parts, use }, signal);
    this.#fullScreen = new FullScreen(parts.frame, shell.element, (on) => this.bar.press("fullScreen", on), signal);
    this.bar.enable("fullScreen", this.#fullScreen.possible);
    this.#boxTop = make("canvas", {
      class: "box-top",
      hidden: "",
      role: "img",
      "aria-label": about.text.description ?? say("picture"),
    });
    this.#boxTop.addEventListener("contextrestored", () => requestAnimationFrame(() => this.refreshPicture()));
    shell.stage.append(this.#boxTop);
    shell.element.append(this.bar.element);
    shell.input.addEventListener("pointerdown", () => this.bar.showMenu(false), { signal });
    for (const tool of ["picture", "guide", "edges", "select", "fullScreen"] as const) this.bar.press(tool, false);
    pointers.onBanded = () => {
      this.bar.press("select", (pointers.banding = false));
      shell.announce(say("selected", { count: play.selected.length }));
    };
    this.#applyPreferences();
  }

  /** Brings the bar up to date with the game. */
  refresh(): void {
    const { status, store } = this.#parts.play;
    for (const tool of ["hint", "tidy", "edges", "select", "guide"] as const) this.bar.enable(tool, !status.solved);
    this.bar.enable("undo", status.canUndo && !status.solved);
    this.bar.enable("redo", status.canRedo);
    // With the border finished there would be nothing left to play with.
    if (this.bar.isPressed("edges") && store.shown().length <= 1) this.#actions.edges();
    if (this.bar.isPressed("picture") && status.solved) this.#boxTop.hidden = !this.#flip("picture");
  }

  /** Paints the box top, if that is shown. */
  refreshPicture(): void {
    if (!this.#boxTop.hidden) this.#parts.artwork.copyTo(this.#boxTop);
  }

  readonly #actions: Record<Tool, () => void> = {
    picture: () => {
      this.#boxTop.hidden = !this.#flip("picture");
      this.refreshPicture();
    },
    guide: () => this.#parts.play.store.set({ guide: this.#flip("guide") }),
    edges: () => this.#parts.play.showEdgesOnly(this.#flip("edges")),
    tidy: () => {
      this.#parts.play.change((engine) => engine.tidy());
      this.#parts.fit();
    },
    select: () => (this.#parts.pointers.banding = this.#flip("select")),
    hint: () => this.#hint(),
    undo: () => this.#parts.play.change((engine) => engine.undo()),
    redo: () => this.#parts.play.change((engine) => engine.redo()),
    zoomOut: () => this.#zoom(1 / ZOOM_STEP),
    zoomIn: () => this.#zoom(ZOOM_STEP),
    fit: () => this.#parts.fit(),
    colour: () => this.#prefer({ colour: (this.#preferences.colour + 1) % TABLE_COLOURS.length }),
    sound: () => this.#prefer({ sound: !this.#preferences.sound }),
    fullScreen: () => void this.#fullScreen.toggle(),
    save: () => this.#download(),
    restart: () => {
      const { card, say, controls } = this.#parts;
      card.show(
        "alertdialog",
        [say("confirmRestart")],
        [{ label: say("restart"), action: controls.restart }, { label: say("cancel") }],
      );
    },
  };

  #flip(tool: Tool): boolean {
    this.bar.press(tool, !this.bar.isPressed(tool));
    return this.bar.isPressed(tool);
  }

  #zoom(factor: number): void {
    this.#parts.play.camera.zoom(factor);
    this.#parts.play.camera.rest();
  }

  /** Marks two pieces that fit, and tells a keyboard player how to carry the one to the other. */
  #hint(): void {
    const { play, shell, about, say } = this.#parts;
    play.cancel();
    const pieces = [...play.engine.hint(play.selected.length === 1 ? play.selected[0] : undefined)];
    const regions = pieces.flatMap((piece) => play.store.regionOf(piece) ?? []);
    const [still, moving] = regions.toSorted((a, b) => b.pieces.length - a.pieces.length);
    if (!still || !moving) return;
    if (this.bar.isPressed("edges") && regions.some((region) => region.inner)) this.#actions.edges();
    this.#keyboard.point(moving.key);
    play.store.set({ hinted: pieces });
    if (!play.camera.fitted) this.#parts.fit();

    const from = centreOf(moving.bounds);
    const to = new DOMMatrix(still.matrix).multiply(new DOMMatrix(moving.matrix).inverse()).transformPoint(from);
    const steps = (length: number) => Math.round(length / about.rules.snap) + 0;
    const turns = (still.turn - moving.turn + about.rules.turns) % about.rules.turns;
    shell.announce(say("hinted", { across: steps(to.x - from.x), down: steps(to.y - from.y), turns }));
  }

  #prefer(change: { colour: number } | { sound: boolean }): void {
    writePreferences(Object.assign(this.#preferences, change));
    this.#applyPreferences();
  }

  #applyPreferences(): void {
    const { colour, sound } = this.#preferences;
    const tableColour = TABLE_COLOURS[colour] ?? TABLE_COLOURS[0]!;
    this.#parts.shell.stage.style.background = tableColour;
    this.#parts.play.store.set({ tableColour });
    this.bar.press("sound", (this.#parts.sound.on = sound));
  }

  #download(): void {
    const { controls, about } = this.#parts;
    const href = URL.createObjectURL(new Blob([controls.toSvg()], { type: "image/svg+xml" }));
    make("a", { href, download: `${about.text.title ?? "puzzle"}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
