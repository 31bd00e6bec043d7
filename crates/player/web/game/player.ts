/** The player for one puzzle: it wires the state, input, painting and saving together, and sends events to the page. */

import type { Engine, Tool } from "#wasm";
import type { Move, PuzzleControls, PuzzleDetail } from "./api.ts";
import { sweepConfetti, throwConfetti } from "./controls/confetti.ts";
import { Dialogs } from "./controls/dialogs.ts";
import { Sound } from "./controls/sound.ts";
import { TrayView } from "./controls/tray-view.ts";
import { Tools } from "./controls/tools.ts";
import { set } from "./dom.ts";
import { Pointers } from "./input/pointers.ts";
import { emit } from "./page/events.ts";
import { Framing } from "./page/framing.ts";
import { Groups } from "./page/groups.ts";
import { Shell } from "./page/shell.ts";
import { Theme } from "./page/theme.ts";
import { Texture } from "./paint/texture.ts";
import { Cardboard } from "./paint/cardboard.ts";
import { Painter } from "./paint/painter.ts";
import type { Picture } from "./paint/picture.ts";
import type { Progress } from "./saving/database.ts";
import { Saver, restore } from "./saving/saver.ts";
import type { Saved } from "./saving/starting-point.ts";
import { type Seat, randomId } from "./seat.ts";
import { Camera } from "./state/camera.ts";
import { Clock } from "./state/clock.ts";
import { Play } from "./state/play.ts";
import { Store } from "./state/store.ts";
import { type Translate, duration, translator } from "./words.ts";

export interface PlayerOptions {
  picture: Picture;
  /** The game's autosave in browser storage. Undefined for a multiplayer game, which is not saved there. */
  saved: Saved | undefined;
  seat?: Seat | undefined;
  /** Returns the player's JavaScript source, to embed in an exported puzzle file. */
  script(): string;
  /** The element that is enlarged in full-screen mode. */
  frame: HTMLElement | SVGElement;
  /** Whether the puzzle's SVG is inlined in a page, so that the page's style sheets apply to its regions. */
  inlined: boolean;
  /** The number of puzzles that come before this puzzle in its document. */
  copy: number;
  /** Called to report to the page an error that occurs after the player has started. */
  failed(error: Error): void;
  /** Returns to the screen for choosing the number of pieces. Undefined if the puzzle offers no such choice. */
  choose?: (() => void) | undefined;
}

export class Player {
  readonly #root: SVGSVGElement;
  readonly #options: PlayerOptions;
  readonly #say: Translate;
  readonly #lifetime = new AbortController();
  readonly #clock = new Clock(this.#lifetime.signal);
  readonly #sound: Sound;
  readonly #saver: Saver | undefined;
  readonly #texture: Texture;
  readonly #painter: Painter;
  readonly #shell: Shell;
  readonly #dialogs: Dialogs;
  readonly #framing: Framing;
  readonly #trayView: TrayView;
  readonly #play: Play;
  readonly #pointers: Pointers;
  readonly #tools: Tools;
  /** Whether a script has changed the game through the API, in which case an autosaved game must not replace it. */
  #isScripted = false;
  /** Whether the puzzle's completion has already been handled, so that it is celebrated only once. */
  #isFinished = false;

  readonly controls: PuzzleControls = {
    restart: () => {
      if (this.#options.seat?.relay?.isHost === false) throw new Error("only the host can start this table again");
      this.#runScripted(() => this.#replace((engine) => engine.restart(this.#framing.aspect)));
    },
    load: (save) => {
      this.#refuseAtRelay("load");
      this.#runScripted(() => this.#replace((engine) => engine.load(String(save))));
    },
    solve: () => {
      this.#refuseAtRelay("solve");
      if (this.#play.status.solved) return;
      this.#isFinished = true;
      this.#runScripted(() => this.#play.change((engine) => engine.solve()));
      this.#finish(false);
    },
    apply: (move) => {
      this.#refuseAtRelay("apply");
      this.#isScripted = true;
      return this.#receive(typeof move === "string" ? JSON.parse(move) : move);
    },
    save: () => this.#engineWithTime().save(),
    moves: () => this.#engineWithTime().log(),
    toSvg: (options) => {
      const unplayed = options?.unplayed ? this.#engineWithTime().unplayed() : undefined;
      try {
        const engine = unplayed ?? this.#engineWithTime();
        const { urls, boxes } = this.#options.picture.forFile(engine);
        return engine.toSvg(urls, Uint32Array.from(boxes), this.#options.script());
      } finally {
        unplayed?.free();
      }
    },
  };

  constructor(root: SVGSVGElement, engine: Engine, options: PlayerOptions) {
    const { seat, saved } = options;
    const isGuest = seat?.relay?.isHost === false;
    engine.setPlayer(seat?.player ?? randomId().slice(0, 10), seat !== undefined);
    const withheld: Tool[] = isGuest ? ["pause", "tidy", "restart"] : seat ? ["pause"] : [];
    const store = new Store(engine, withheld);
    const { about } = store;
    const say = translator(about.text, about.translation);
    const [{ signal }, clock, { controls }, { frame, choose }] = [this.#lifetime, this.#clock, this, options];
    [this.#root, this.#options, this.#say] = [root, options, say];

    const shell = (this.#shell = new Shell(root, about, say, options.inlined));
    const theme = new Theme(shell.element, about.look.theme);
    theme.onChange = (palette) => signal.aborted || store.set({ palette });
    const camera = new Camera(shell, store, signal);
    const texture = (this.#texture = new Texture(about));
    const cardboard = new Cardboard(store, texture);
    this.#painter = new Painter(store, camera, texture, cardboard, signal);
    shell.stage.prepend(this.#painter.canvas);
    // Add a random suffix, since two inlined copies of a puzzle would otherwise have the same element ids.
    const idPrefix = options.copy > 0 ? `${about.idPrefix}-${Math.random().toString(36).slice(2, 8)}` : about.idPrefix;
    shell.host.append(new Groups(store, camera, idPrefix).layer);

    const play = (this.#play = new Play(engine, store, camera, () => texture.meanColours(store.pieceBoxes), {
      grabbed: (pieces) => this.#grabbed(pieces),
      dropped: (pieces, joined, settled) => this.#dropped(pieces, joined, settled),
      cancelled: (pieces) => emit(root, "jigsvg:drop", this.#detail(pieces)),
      changed: () => this.#changed(),
    }));
    const trayView = (this.#trayView = new TrayView(play, shell, cardboard, say, signal));
    shell.playArea.append(trayView.element);
    const pointers = (this.#pointers = new Pointers(play, shell, trayView, signal));
    const framing = (this.#framing = new Framing({
      play,
      shell,
      areaBesideResult: () => this.#dialogs.areaBesideResult(),
      interrupt: () => pointers.cancel(),
      scattered: () => this.#saver?.markClean(),
    }));
    const fit = () => framing.fit();
    const restart = isGuest ? undefined : controls.restart;
    const dialogs = (this.#dialogs = new Dialogs({ store, shell, clock, say, restart, fit, choose }));
    pointers.onTappedFinished = () => dialogs.showResult();
    const sound = (this.#sound = new Sound(shell.element, signal));
    const deps = { play, shell, pointers, dialogs, framing, theme, sound, texture, say, controls, frame, choose };
    this.#tools = new Tools({ ...deps, changed: () => this.#saver?.saveSoon() }, signal);

    const extras = () => ({ tray: framing.stored, best: dialogs.best });
    this.#saver = saved && new Saver(saved.autosave, { engine: () => this.#engineWithTime(), extras }, say, signal);
    if (this.#saver) shell.stage.append(this.#saver.notice);
    clock.onTick = () => this.#tools.bar.showTime(duration(clock.milliseconds));
  }

  /**
   * Lays out the table immediately, then waits for the saved game and the picture to load. Resolves to false if `close`
   * was called in the meantime.
   */
  async start(): Promise<boolean> {
    this.#shell.attach();
    this.#tools.applyPreferences();
    this.#framing.measure();
    this.#resume(undefined);
    this.#watch();
    const { signal } = this.#lifetime;
    this.#options.seat?.relay?.attach({
      play: this.#play,
      shell: this.#shell,
      say: this.#say,
      signal,
      receive: (move, time) => this.#receive(move, time),
      applyChange: (action, time) => this.#applyChange(action, time),
      interrupt: () => this.#interrupt(),
    });
    const found = await this.#options.saved?.found;
    if (signal.aborted) return false;
    this.#dialogs.best = found?.best;
    // Saving migrates a game from the legacy storage format to the current format.
    if (found && !this.#isScripted && this.#resume(found) && found.isFormer) this.#saver?.saveSoon();
    this.#saver?.start((progress) => this.#resume(progress));

    const { parts, failure } = await this.#options.picture.loaded;
    if (signal.aborted) return false;
    this.#texture.setImages(parts);
    this.#painter.start();
    this.#trayView.start();
    this.#tools.boxTop.repaint();
    this.#shell.showLoaded();
    // Without a toolbar, only the result dialog shows that a finished puzzle can be played again.
    if (found?.result && this.#play.status.solved && !this.#shell.hasBar) this.#dialogs.showResult();
    // Defer the error, so that the page receives the `jigsvg:ready` event first.
    if (failure) setTimeout(() => signal.aborted || this.#fail(failure));
    return true;
  }

  /** Moves keyboard focus to the table. */
  focus(): void {
    this.#shell.focus();
  }

  announceReady(): void {
    emit(this.#root, "jigsvg:ready", this.#detail(this.#allPieces()));
  }

  /** Shuts down the puzzle's interface and engine, removing their event listeners and freeing their memory. */
  close(): void {
    this.#pointers.cancel();
    this.#lifetime.abort();
    this.#play.engine.free();
  }

  /**
   * Restores the saved `progress`, if any, and scatters an unplayed game again if it does not fit the screen. Returns
   * whether `progress` was restored.
   */
  #resume(progress: Progress | undefined): boolean {
    let isRestored = false;
    this.#dialogs.best = progress?.best ?? this.#dialogs.best;
    const resume = (engine: Engine) => {
      isRestored = progress !== undefined && restore(engine, progress);
      const { unplayed, shared, table } = engine.status();
      if (unplayed && !shared && !this.#framing.suits(table)) engine.scatter(this.#framing.aspect);
    };
    this.#replace(resume, progress?.tray);
    this.#saver?.markClean();
    return isRestored;
  }

  #runScripted(action: () => void): void {
    action();
    this.#isScripted = true;
  }

  #fail(error: Error): void {
    this.#dialogs.showFailure(error);
    this.#options.failed(error);
  }

  #watch(): void {
    const { signal } = this.#lifetime;
    const resized = new ResizeObserver(() => this.#framing.resized());
    const seen = new IntersectionObserver(([entry]) => entry?.isIntersecting || this.#pointers.disengage());
    for (const observer of [resized, seen]) observer.observe(this.#root);
    resized.observe(this.#shell.stage);
    addEventListener("resize", () => this.#framing.resized(), { signal });
    signal.addEventListener("abort", () => [resized, seen].forEach((observer) => observer.disconnect()));
  }

  /**
   * Replaces the whole game state by running `action` on the engine, then resets the interface. `tray` is the saved
   * state of the tray to restore, if any.
   */
  #replace(action: (engine: Engine) => void, tray?: Progress["tray"]): void {
    this.#pointers.cancel();
    this.#play.change(action);
    this.#begin(this.#play.status.milliseconds, tray);
  }

  /** Resets the interface for a game that was just started or loaded, and sets the clock to `milliseconds`. */
  #begin(milliseconds: number, tray?: Progress["tray"]): void {
    this.#isFinished = this.#play.status.solved;
    this.#play.store.set({ hinted: [] });
    this.#dialogs.close();
    this.#dialogs.isHuman = true;
    sweepConfetti(this.#shell.stage);
    this.#clock.reset(milliseconds);
    this.#framing.begin(tray);
  }

  #refuseAtRelay(method: string): void {
    if (this.#options.seat?.relay) throw new Error(`${method}() cannot be used with the attribute table`);
  }

  #interrupt(): void {
    this.#pointers.cancel();
    this.#play.cancel();
  }

  /**
   * Applies a move from another player or a script, and sets the clock to `time` milliseconds if that is given. Returns
   * false if the move no longer applies.
   */
  #receive(move: Move, time?: number): boolean {
    const [play, { unplayed, table, progress }] = [this.#play, this.#play.status];
    let applied = false;
    this.#applyChange((engine) => (applied = engine.receive(JSON.stringify(move) ?? "")), time);
    if (!applied || this.#lifetime.signal.aborted || play.status.solved) return applied;
    if (move.move === "restart") {
      this.#interrupt();
      play.select([]);
      this.#begin(0);
      return true;
    }
    this.#clock.run(true);
    if (play.status.progress > progress) this.#sound.click();
    // Fit the view again if a first move brought a layout made for a window of another shape, or if a region has left a
    // fixed view, which cannot pan to it.
    const { width, height } = play.status.table;
    const isLaidOutAnew = unplayed && "layout" in move && (width !== table.width || height !== table.height);
    if (!play.holding && play.camera.fitted && (isLaidOutAnew || this.#framing.hasRegionOutOfView)) this.#framing.fit();
    return true;
  }

  #applyChange(action: (engine: Engine) => void, time?: number): void {
    this.#play.applyChange(action, () => this.#interrupt());
    if (time !== undefined) this.#clock.reset(time);
    this.#changed();
    if (this.#isFinished && !this.#play.status.solved) this.#begin(this.#clock.milliseconds);
    this.#finishIfDone();
  }

  #grabbed(pieces: number[]): void {
    this.#clock.run(true);
    emit(this.#root, "jigsvg:grab", this.#detail(pieces));
  }

  #dropped(pieces: number[], joined: number[] | undefined, settled: boolean): void {
    this.#changed();
    const { progress } = this.#play.status;
    if (joined || settled) {
      this.#sound.click();
      this.#shell.announce(
        this.#say(joined ? "joined" : "placed", { joined: progress, total: this.#play.store.about.pieces }),
      );
    }
    emit(this.#root, "jigsvg:drop", this.#detail(pieces));
    if (joined) emit(this.#root, "jigsvg:merge", this.#detail(joined));
    this.#finishIfDone();
  }

  /**
   * Celebrates the finish if the puzzle has just been solved. Does nothing while a move is unconfirmed and could still
   * be refused, or if an event listener has restarted or removed the puzzle.
   */
  #finishIfDone(): void {
    const { solved, waiting } = this.#play.status;
    if (!solved || waiting > 0 || this.#isFinished || this.#lifetime.signal.aborted) return;
    this.#isFinished = true;
    this.#finish(true);
  }

  #changed(): void {
    set(this.#root, { "data-solved": this.#play.status.solved ? "true" : undefined });
    this.#tools.afterMove();
    this.#saver?.saveSoon();
    for (const json of this.#play.engine.takeOutbox()) {
      const move = JSON.parse(json) as Move & { regions: { piece: number }[] };
      this.#options.seat?.relay?.send(move);
      const pieces = move.regions.map(({ piece }) => piece).toSorted((a, b) => a - b);
      emit(this.#root, "jigsvg:move", { ...this.#detail(pieces), move });
    }
  }

  #finish(human: boolean): void {
    const dialogs = this.#dialogs;
    this.#clock.run(false);
    const [time, { moves, hints, guided }] = [this.#clock.milliseconds, this.#play.status];
    dialogs.close();
    dialogs.isHuman = human;
    if (human) dialogs.best = Math.min(time, dialogs.best ?? time);
    this.#framing.begin();
    this.#shell.announce(dialogs.showResult());
    this.#painter.fadeSeams();
    if (human) this.#sound.chime();
    if (this.#play.store.has("confetti")) throwConfetti(this.#shell.stage);
    emit(this.#root, "jigsvg:solved", { ...this.#detail(this.#allPieces()), time, moves, human, hints, guide: guided });
  }

  /** Copies the clock's current time into the engine, and returns the engine. */
  #engineWithTime(): Engine {
    this.#play.engine.setTime(this.#clock.milliseconds);
    return this.#play.engine;
  }

  #allPieces(): number[] {
    return Array.from({ length: this.#play.store.about.pieces }, (_, piece) => piece);
  }

  #detail(pieces: number[]): PuzzleDetail {
    return { puzzle: this.#play.store.about.id, pieces };
  }
}
