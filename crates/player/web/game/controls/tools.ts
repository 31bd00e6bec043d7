/** The toolbar's commands: which are offered, when each is enabled, and what each does. */

import type { Tool } from "#wasm";
import type { PuzzleControls } from "../api.ts";
import { make } from "../dom.ts";
import { Keyboard } from "../input/keyboard.ts";
import type { Pointers } from "../input/pointers.ts";
import type { Framing } from "../page/framing.ts";
import { FullScreen } from "../page/full-screen.ts";
import type { Screen } from "../page/screen.ts";
import type { Shell } from "../page/shell.ts";
import type { Theme } from "../page/theme.ts";
import type { Texture } from "../paint/texture.ts";
import { rgb } from "../palette.ts";
import { readPreferences, writePreferences } from "../saving/preferences.ts";
import type { Play } from "../state/play.ts";
import type { Translate } from "../words.ts";
import { BoxTop } from "./box-top.ts";
import type { Dialogs } from "./dialogs.ts";
import { Hints } from "./hints.ts";
import type { Sound } from "./sound.ts";
import { COMMANDS, type Command, Toolbar } from "./toolbar.ts";

/** The table colours that the player can cycle through. The first entry, undefined, means the theme's colour. */
const TABLE_COLOURS = [undefined, ...["#1d2326", "#2f5d46", "#6b4a35", "#d9d4c7"].map(rgb)];
const ZOOM_STEP = 1.5;

/** The commands that are disabled once the puzzle is finished. */
const DISABLED_WHEN_SOLVED: Command[] = ["hint", "turn", "undo", "tray", "pause", "guide", "edges", "tidy", "select"];
/** The only commands that stay enabled while the game is paused. */
const ENABLED_WHEN_PAUSED: Command[] = ["pause", "sound", "fullScreen"];

/** The commands that are also available from a dialog. The toolbar is not shown just for these commands. */
const OFFERED_IN_DIALOGS: Command[] = ["result", "choose"];

interface ToolsDeps {
  play: Play;
  shell: Shell;
  pointers: Pointers;
  dialogs: Dialogs;
  screen: Screen;
  framing: Framing;
  theme: Theme;
  sound: Sound;
  texture: Texture;
  say: Translate;
  controls: PuzzleControls;
  frame: HTMLElement | SVGElement;
  choose: (() => void) | undefined;
  /** Called after a change that should be saved but is not a move, such as a hint. */
  changed(): void;
  /** Loads any code that saving a file needs. */
  prepareSaving: (() => Promise<unknown>) | undefined;
  failed(error: Error): void;
}

export class Tools {
  readonly bar: Toolbar;
  readonly boxTop: BoxTop;
  readonly #deps: ToolsDeps;
  readonly #hints: Hints;
  readonly #fullScreen: FullScreen;
  readonly #preferences = readPreferences();

  constructor(deps: ToolsDeps, signal: AbortSignal) {
    const { play, shell, pointers, say } = (this.#deps = deps);
    const { store } = play;
    const [use, credit] = [(command: Command) => this.#use(command), store.about.text.credit ?? ""];
    this.bar = new Toolbar({ say, credit, hasClock: store.has("clock"), use, focusTable: () => shell.focus() });
    this.boxTop = new BoxTop({ ...deps, toggled: () => this.#refresh() });
    this.#hints = new Hints({ ...deps, keyboard: new Keyboard({ ...deps, about: store.about, use }, signal) });
    this.#fullScreen = new FullScreen(deps.frame, shell.element, (on) => this.bar.press("fullScreen", on), signal);
    this.bar.press("fullScreen", false);
    shell.hasBar =
      store.has("clock") ||
      COMMANDS.some((command) => !OFFERED_IN_DIALOGS.includes(command) && this.#isOffered(command));
    shell.stage.append(this.boxTop.element);
    if (shell.hasBar) shell.element.append(this.bar.element);
    else if (credit) shell.stage.append(make("p", { class: "caption", dir: "auto" }, credit));

    shell.playArea.addEventListener("pointerdown", () => this.bar.showMenu(false), { signal });
    pointers.onAreaSelected = () => {
      this.bar.press("select", (pointers.isSelectingArea = false));
      shell.announce(say("selected", { count: play.selected.length }));
    };
    // Skip updates during a drag, which changes only `state.motion`.
    store.follow(({ before }) => store.state.motion === before.motion && this.#refresh());
    play.camera.follow(() => play.camera.moving || this.#arrange());
  }

  /** Applies the player's sound and table colour preferences. The shell element must already be in the document. */
  applyPreferences(): void {
    const { play, theme, sound } = this.#deps;
    sound.on = this.#preferences.sound;
    theme.table = play.store.has("colour") ? TABLE_COLOURS[this.#preferences.colour] : undefined;
    theme.apply();
  }

  /** Closes the picture window if the puzzle is solved. Call this after each move. */
  afterMove(): void {
    if (this.#deps.play.status.solved && this.boxTop.isOpen) this.boxTop.toggle();
  }

  readonly #actions: Record<Command, () => void> = {
    result: () => this.#deps.dialogs.showResult(),
    picture: () => this.boxTop.toggle(),
    hint: () => {
      this.#hints.give();
      this.#deps.changed();
    },
    turn: () => this.#deps.play.turnInPlace(this.#deps.play.selected[0]!, 1),
    undo: () => this.#deps.play.undo(),
    redo: () => this.#deps.play.redo(),
    tray: () => this.#deps.screen.toggleTray(),
    fit: () => this.#deps.framing.fit(),
    zoomIn: () => this.#zoom(ZOOM_STEP),
    zoomOut: () => this.#zoom(1 / ZOOM_STEP),
    pause: () => {
      this.#deps.play.cancel();
      this.#deps.dialogs.togglePause();
    },
    guide: () => {
      const { store, engine } = this.#deps.play;
      if (!store.state.guide) engine.markGuided();
      store.set({ guide: !store.state.guide });
    },
    edges: () => this.#deps.play.showEdgesOnly(!this.#deps.play.store.state.edgesOnly),
    tidy: () => {
      const { play, screen, framing } = this.#deps;
      if (screen.isTrayPrimary) play.change((engine) => engine.gather());
      else play.tidy();
      framing.fit();
    },
    select: () =>
      this.bar.press("select", (this.#deps.pointers.isSelectingArea = !this.#deps.pointers.isSelectingArea)),
    colour: () => this.#prefer({ colour: (this.#preferences.colour + 1) % TABLE_COLOURS.length }),
    sound: () => this.#prefer({ sound: !this.#preferences.sound }),
    fullScreen: () => void this.#fullScreen.toggle(),
    save: () => void this.#download().catch(this.#deps.failed),
    restart: () => this.#deps.dialogs.askRestart(),
    choose: () => this.#deps.choose?.(),
    help: () => this.#deps.dialogs.showHelp(),
  };

  #use(command: Command): void {
    if (this.#isOffered(command) && this.#isEnabled(command)) this.#actions[command]();
  }

  #isOffered(command: Command): boolean {
    const { store, camera, status } = this.#deps.play;
    if (command === "result") return status.solved;
    if (command === "choose") return this.#deps.choose !== undefined;
    const tool: Tool =
      command === "zoomIn" || command === "zoomOut" ? "zoom" : command === "fullScreen" ? "fullscreen" : command;
    if (tool === "turn" && store.about.rules.turns === 1) return false;
    if ((tool === "zoom" || tool === "fit") && camera.isFixed) return false;
    return store.has(tool);
  }

  #isEnabled(command: Command): boolean {
    const { status, selected, paused, held } = this.#deps.play.store.state;
    if (paused ? !ENABLED_WHEN_PAUSED.includes(command) : status.solved && DISABLED_WHEN_SOLVED.includes(command))
      return false;
    if (command === "undo") return status.canUndo;
    if (command === "redo") return status.canRedo;
    if (command === "turn") return selected.length > 0 && held.length === 0;
    return command !== "fullScreen" || this.#fullScreen.possible;
  }

  /** Updates the toolbar's pressed and enabled buttons and its progress from the game's state. */
  #refresh(): void {
    const { play, pointers, sound } = this.#deps;
    const { guide, edgesOnly, tray, paused, status } = play.store.state;
    const pressed = {
      guide,
      edges: edgesOnly,
      tray: !!tray,
      pause: paused,
      picture: this.boxTop.isOpen,
      select: pointers.isSelectingArea,
      sound: sound.on,
    };
    for (const [command, isPressed] of Object.entries(pressed)) this.bar.press(command as Command, isPressed);
    for (const command of COMMANDS) this.bar.enable(command, this.#isEnabled(command));
    this.bar.showProgress(status.progress, play.store.about.pieces);
  }

  /**
   * Lays out the toolbar's buttons. Calling this on camera updates is enough, because anything that changes the
   * toolbar's width or the offered commands also refits the camera.
   */
  #arrange(): void {
    this.bar.arrange(
      COMMANDS.filter((command) => this.#isOffered(command)),
      this.#deps.shell.room.width,
    );
  }

  #zoom(factor: number): void {
    this.#deps.play.camera.zoom(factor);
    this.#deps.play.camera.rest();
  }

  #prefer(change: { colour: number } | { sound: boolean }): void {
    writePreferences(Object.assign(this.#preferences, change));
    this.applyPreferences();
  }

  async #download(): Promise<void> {
    const { controls, play, prepareSaving } = this.#deps;
    await prepareSaving?.();
    const href = URL.createObjectURL(new Blob([controls.toSvg()], { type: "image/svg+xml" }));
    make("a", { href, download: `${play.store.about.text.title ?? "puzzle"}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
