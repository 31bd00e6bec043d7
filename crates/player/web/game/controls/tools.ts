/** Which tools there are, when each can be used, and what it does. */

import type { Tool } from "#wasm";
import type { PuzzleControls } from "../api.ts";
import { make } from "../dom.ts";
import { Keyboard } from "../input/keyboard.ts";
import type { Pointers } from "../input/pointers.ts";
import type { Framing } from "../page/framing.ts";
import { FullScreen } from "../page/full-screen.ts";
import type { Shell } from "../page/shell.ts";
import type { Theme } from "../page/theme.ts";
import type { Artwork } from "../paint/artwork.ts";
import { rgb } from "../palette.ts";
import { readPreferences, writePreferences } from "../saving/preferences.ts";
import type { Play } from "../state/play.ts";
import type { Say } from "../words.ts";
import { BoxTop } from "./box-top.ts";
import type { Dialogs } from "./dialogs.ts";
import { Hints } from "./hints.ts";
import type { Sound } from "./sound.ts";
import { COMMANDS, type Command, Toolbar } from "./toolbar.ts";

/** The first is the theme's own. */
const TABLE_COLOURS = [undefined, ...["#1d2326", "#2f5d46", "#6b4a35", "#d9d4c7"].map(rgb)];
const ZOOM_STEP = 1.5;

/** What has no use once the puzzle is finished, and what can be used during a pause. */
const FOR_PLAY: Command[] = ["hint", "turn", "undo", "tray", "pause", "guide", "edges", "tidy", "select"];
const FOR_PAUSE: Command[] = ["pause", "sound", "fullScreen"];

/** What a card offers too, and so needs no bar. */
const ON_CARDS: Command[] = ["result", "choose"];

interface Parts {
  play: Play;
  shell: Shell;
  pointers: Pointers;
  dialogs: Dialogs;
  framing: Framing;
  theme: Theme;
  sound: Sound;
  artwork: Artwork;
  say: Say;
  controls: PuzzleControls;
  frame: HTMLElement | SVGElement;
  choose: (() => void) | undefined;
  /** Something has changed that is worth saving, and is no move. */
  changed(): void;
}

export class Tools {
  readonly bar: Toolbar;
  readonly boxTop: BoxTop;
  readonly #parts: Parts;
  readonly #hints: Hints;
  readonly #fullScreen: FullScreen;
  readonly #preferences = readPreferences();

  constructor(parts: Parts, signal: AbortSignal) {
    const { play, shell, pointers, say } = (this.#parts = parts);
    const { store } = play;
    const [use, credit] = [(command: Command) => this.#use(command), store.about.text.credit ?? ""];
    this.bar = new Toolbar({ say, credit, hasClock: store.has("clock"), use, leave: () => shell.focus() });
    this.boxTop = new BoxTop({ ...parts, toggled: () => this.#refresh() });
    this.#hints = new Hints({ ...parts, keyboard: new Keyboard({ ...parts, about: store.about, use }, signal) });
    this.#fullScreen = new FullScreen(parts.frame, shell.element, (on) => this.bar.press("fullScreen", on), signal);
    this.bar.press("fullScreen", false);
    shell.hasBar =
      store.has("clock") || COMMANDS.some((command) => !ON_CARDS.includes(command) && this.#isOffered(command));
    shell.stage.append(this.boxTop.element);
    if (shell.hasBar) shell.element.append(this.bar.element);
    else if (credit) shell.stage.append(make("p", { class: "caption", dir: "auto" }, credit));

    shell.playArea.addEventListener("pointerdown", () => this.bar.showMenu(false), { signal });
    pointers.onBanded = () => {
      this.bar.press("select", (pointers.banding = false));
      shell.announce(say("selected", { count: play.selected.length }));
    };
    // A drag changes only the motion.
    store.follow(({ before }) => store.state.motion === before.motion && this.#refresh());
    play.camera.follow(() => play.camera.moving || this.#arrange());
  }

  /** The shell must be in the document. */
  applyPreferences(): void {
    const { play, theme, sound } = this.#parts;
    sound.on = this.#preferences.sound;
    theme.table = play.store.has("colour") ? TABLE_COLOURS[this.#preferences.colour] : undefined;
    theme.apply();
  }

  /** Ends what a move has made pointless. */
  afterMove(): void {
    const { play } = this.#parts;
    const { store, status } = play;
    // With the border finished there would be nothing left to play with.
    const unfiltered = () =>
      [...store.regions.values()].filter((region) => !store.isFilteredOut(region) && !region.placed);
    if (store.state.edgesOnly && unfiltered().length <= (store.shown().some(({ placed }) => placed) ? 0 : 1))
      play.showEdgesOnly(false);
    if (status.solved && this.boxTop.isOpen) this.boxTop.toggle();
  }

  readonly #actions: Record<Command, () => void> = {
    result: () => this.#parts.dialogs.showResult(),
    picture: () => this.boxTop.toggle(),
    hint: () => {
      this.#hints.give();
      this.#parts.changed();
    },
    turn: () => this.#parts.play.turnInPlace(this.#parts.play.selected[0]!, 1),
    undo: () => this.#parts.play.undo(),
    redo: () => this.#parts.play.redo(),
    tray: () => {
      this.#parts.framing.toggleTray();
      this.#parts.changed();
    },
    fit: () => this.#parts.framing.fit(),
    zoomIn: () => this.#zoom(ZOOM_STEP),
    zoomOut: () => this.#zoom(1 / ZOOM_STEP),
    pause: () => {
      this.#parts.play.cancel();
      this.#parts.dialogs.togglePause();
    },
    guide: () => {
      const { store, engine } = this.#parts.play;
      if (!store.state.guide) engine.markGuided();
      store.set({ guide: !store.state.guide });
    },
    edges: () => this.#parts.play.showEdgesOnly(!this.#parts.play.store.state.edgesOnly),
    tidy: () => {
      const { play, framing, changed } = this.#parts;
      play.cancel();
      if (framing.isTrayMain) framing.gather(true);
      else play.tidy();
      framing.fit();
      changed();
    },
    select: () => this.bar.press("select", (this.#parts.pointers.banding = !this.#parts.pointers.banding)),
    colour: () => this.#prefer({ colour: (this.#preferences.colour + 1) % TABLE_COLOURS.length }),
    sound: () => this.#prefer({ sound: !this.#preferences.sound }),
    fullScreen: () => void this.#fullScreen.toggle(),
    save: () => this.#download(),
    restart: () => this.#parts.dialogs.askRestart(),
    choose: () => this.#parts.choose?.(),
    help: () => this.#parts.dialogs.showHelp(),
  };

  #use(command: Command): void {
    if (this.#isOffered(command) && this.#isEnabled(command)) this.#actions[command]();
  }

  #isOffered(command: Command): boolean {
    const { store, camera, status } = this.#parts.play;
    if (command === "result") return status.solved;
    if (command === "choose") return this.#parts.choose !== undefined;
    const tool: Tool =
      command === "zoomIn" || command === "zoomOut" ? "zoom" : command === "fullScreen" ? "fullscreen" : command;
    if (tool === "turn" && store.about.rules.turns === 1) return false;
    if ((tool === "zoom" || tool === "fit") && camera.isFixed) return false;
    return store.has(tool);
  }

  #isEnabled(command: Command): boolean {
    const { status, selected, paused, held } = this.#parts.play.store.state;
    if (paused ? !FOR_PAUSE.includes(command) : status.solved && FOR_PLAY.includes(command)) return false;
    if (command === "undo") return status.canUndo;
    if (command === "redo") return status.canRedo;
    if (command === "turn") return selected.length > 0 && held.length === 0;
    return command !== "fullScreen" || this.#fullScreen.possible;
  }

  /** Brings the bar up to date. */
  #refresh(): void {
    const { play, pointers, sound } = this.#parts;
    const { guide, edgesOnly, tray, paused, status } = play.store.state;
    const pressed = {
      guide,
      edges: edgesOnly,
      tray: !!tray,
      pause: paused,
      picture: this.boxTop.isOpen,
      select: pointers.banding,
      sound: sound.on,
    };
    for (const [command, isPressed] of Object.entries(pressed)) this.bar.press(command as Command, isPressed);
    for (const command of COMMANDS) this.bar.enable(command, this.#isEnabled(command));
    this.bar.showProgress(status.progress, play.store.about.pieces);
  }

  /** The view is fitted again whenever the bar's width or the offer can have changed. */
  #arrange(): void {
    this.bar.arrange(
      COMMANDS.filter((command) => this.#isOffered(command)),
      this.#parts.shell.room.width,
    );
  }

  #zoom(factor: number): void {
    this.#parts.play.camera.zoom(factor);
    this.#parts.play.camera.rest();
  }

  #prefer(change: { colour: number } | { sound: boolean }): void {
    writePreferences(Object.assign(this.#preferences, change));
    this.applyPreferences();
  }

  #download(): void {
    const { controls, play } = this.#parts;
    const href = URL.createObjectURL(new Blob([controls.toSvg()], { type: "image/svg+xml" }));
    make("a", { href, download: `${play.store.about.text.title ?? "puzzle"}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
