/** The player for one puzzle: it wires the state, input, painting and saving together. */

import type { Engine, Tool } from "#wasm";
import type { Move, PuzzleControls } from "./api.ts";
import { Dialogs } from "./controls/dialogs.ts";
import { Sound } from "./controls/sound.ts";
import { TrayView } from "./controls/tray-view.ts";
import { Tools } from "./controls/tools.ts";
import { afterPaint, set } from "./dom.ts";
import { Flow } from "./flow.ts";
import { Pointers } from "./input/pointers.ts";
import { GameEvents } from "./page/events.ts";
import { Framing } from "./page/framing.ts";
import { Groups } from "./page/groups.ts";
import { Screen } from "./page/screen.ts";
import { Shell } from "./page/shell.ts";
import { Theme } from "./page/theme.ts";
import { Texture } from "./paint/texture.ts";
import { Cardboard } from "./paint/cardboard.ts";
import { Painter } from "./paint/painter.ts";
import type { Picture } from "./paint/picture.ts";
import type { Progress } from "./saving/database.ts";
import { Saver, restore } from "./saving/saver.ts";
import type { Saved } from "./saving/starting-point.ts";
import { controlsFor } from "./scripting.ts";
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
  /** Loads any code that exporting a puzzle file needs. */
  prepareSaving?(): Promise<unknown>;
  /**
   * Gives the engine's game its id, unless `signal` has been aborted. This takes reading the picture's pixels, and so
   * waits until the table has been painted.
   */
  identify?: ((signal: AbortSignal) => Promise<void>) | undefined;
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
  readonly controls: PuzzleControls;
  hasId = false;
  readonly #root: SVGSVGElement;
  readonly #options: PlayerOptions;
  readonly #say: Translate;
  readonly #lifetime = new AbortController();
  readonly #events: GameEvents;
  readonly #saver: Saver | undefined;
  readonly #texture: Texture;
  readonly #painter: Painter;
  readonly #shell: Shell;
  readonly #dialogs: Dialogs;
  readonly #screen: Screen;
  readonly #flow: Flow;
  readonly #trayView: TrayView;
  readonly #play: Play;
  readonly #pointers: Pointers;
  readonly #tools: Tools;
  /** Whether a script has changed the game through the API, in which case an autosaved game must not replace it. */
  #isScripted = false;

  constructor(root: SVGSVGElement, engine: Engine, options: PlayerOptions) {
    const { seat, saved, picture, script, frame, choose } = options;
    const isGuest = seat?.relay?.isHost === false;
    engine.setPlayer(seat?.player ?? randomId().slice(0, 10), seat !== undefined);
    const withheld: Tool[] = isGuest ? ["pause", "tidy", "restart"] : seat ? ["pause"] : [];
    const store = new Store(engine, withheld);
    const { about } = store;
    const say = translator(about.text, about.translation);
    const { signal } = this.#lifetime;
    const [clock, events] = [new Clock(signal), new GameEvents(root, about)];
    [this.#root, this.#options, this.#say, this.#events] = [root, options, say, events];

    const shell = (this.#shell = new Shell(root, about, say, options.inlined));
    const theme = new Theme(shell.element, about.look.theme);
    theme.onChange = (palette) => signal.aborted || store.set({ palette });
    const camera = new Camera(shell, store, signal);
    const texture = (this.#texture = new Texture(about));
    const cardboard = new Cardboard(store, texture);
    const painter = (this.#painter = new Painter(store, camera, texture, cardboard, signal));
    shell.stage.prepend(painter.canvas);

    const play = (this.#play = new Play(engine, store, camera, () => texture.meanColours(store.pieceBoxes), {
      grabbed: (pieces) => {
        clock.run(true);
        events.send("jigsvg:grab", pieces);
      },
      dropped: (pieces, joined, settled) => {
        this.#changed();
        this.#flow.dropped(pieces, joined, settled);
      },
      cancelled: (pieces) => events.send("jigsvg:drop", pieces),
      changed: () => this.#changed(),
      stepped: (pieces, isTableResized) => {
        this.#screen.stepped(pieces, isTableResized);
        this.#trayView.reveal(pieces);
        this.#flow.finishIfDone();
      },
    }));
    const trayView = (this.#trayView = new TrayView(play, shell, cardboard, say, signal));
    shell.playArea.append(trayView.element);
    const pointers = (this.#pointers = new Pointers(play, shell, trayView, signal));
    const interrupt = () => this.#interrupt();
    const framing = new Framing({ play, shell, areaBesideResult: () => this.#dialogs.areaBesideResult() });
    const scattered = () => this.#saver?.markClean();
    const screen = (this.#screen = new Screen({ play, shell, framing, interrupt, scattered }));
    const [fit, restart] = [() => framing.fit(), isGuest ? undefined : () => this.controls.restart()];
    const dialogs = (this.#dialogs = new Dialogs({ store, shell, clock, say, restart, fit, choose }));
    pointers.onTappedFinished = () => dialogs.showResult();
    const parts = { play, shell, screen, framing, dialogs, say, sound: new Sound(shell.element, signal) };
    const flow = (this.#flow = new Flow({ ...parts, painter, clock, events, interrupt }, signal));

    const timed = () => (engine.setTime(clock.milliseconds), engine);
    const [relay, scripted] = [seat?.relay, () => (this.#isScripted = true)];
    const controls = (this.controls = controlsFor({ flow, screen, picture, relay, engine: timed, script, scripted }));
    const changed = () => this.#saver?.saveSoon();
    const { prepareSaving } = options;
    const failed = (error: Error) => this.#fail(error, "save");
    const saving = { changed, prepareSaving, failed };
    this.#tools = new Tools({ ...parts, ...saving, pointers, theme, texture, controls, frame, choose }, signal);
    this.#saver = saved && new Saver(saved.autosave, { engine: timed, best: () => dialogs.best }, say, signal);
    if (this.#saver) shell.stage.append(this.#saver.notice);
    clock.onTick = () => this.#tools.bar.showTime(duration(clock.milliseconds));
    // Events and saves need the id, so nothing can be played without it.
    if (options.identify) shell.element.inert = true;
    else this.#adoptId();
  }

  /**
   * Lays out the table immediately, then waits for the saved game and the picture to load. Resolves to false if `close`
   * was called in the meantime.
   */
  async start(): Promise<boolean> {
    this.#shell.attach();
    this.#tools.applyPreferences();
    this.#screen.measure();
    this.#resume(undefined);
    this.#watch();
    const { signal } = this.#lifetime;
    this.#options.seat?.relay?.attach({
      play: this.#play,
      shell: this.#shell,
      say: this.#say,
      signal,
      receive: (move, time) => this.#flow.receive(move, time),
      applyChange: (action, time) => this.#flow.applyChange(action, time),
      interrupt: () => this.#interrupt(),
    });
    const found = await this.#options.saved?.found;
    if (signal.aborted) return false;
    this.#dialogs.best = found?.best;
    // Saving migrates a game from the legacy storage format to the current format.
    if (found && !this.#isScripted && this.#resume(found) && found.isFormer) this.#saver?.saveSoon();
    const startSaving = () => this.#saver?.start((progress) => this.#resume(progress));
    if (this.hasId) startSaving();

    const { parts, failure } = await this.#options.picture.loaded;
    if (signal.aborted) return false;
    this.#texture.setImages(parts);
    this.#painter.start();
    this.#trayView.start();
    this.#tools.boxTop.repaint();
    this.#shell.showPainted();
    if (!this.hasId) {
      await afterPaint();
      await this.#options.identify?.(signal);
      if (signal.aborted) return false;
      this.#adoptId();
      startSaving();
    }
    this.#shell.showReady();
    // Without a toolbar, only the result dialog shows that a finished puzzle can be played again.
    if (found?.result && this.#play.status.solved && !this.#shell.hasBar) this.#dialogs.showResult();
    // Defer the error, so that the page receives the `jigsvg:ready` event first.
    if (failure) setTimeout(() => signal.aborted || this.#fail(failure, "loadFailed"));
    return true;
  }

  /** Moves keyboard focus to the table. */
  focus(): void {
    this.#shell.focus();
  }

  announceReady(): void {
    this.#events.send("jigsvg:ready");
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
    this.#flow.replace((engine) => {
      isRestored = progress !== undefined && restore(engine, progress);
      const { unplayed, shared, table } = engine.status();
      if (unplayed && !shared && !this.#screen.suits(table)) engine.scatter(this.#screen.aspect);
    });
    this.#saver?.markClean();
    return isRestored;
  }

  /** Takes the game's id from the engine, and creates the regions' groups, whose own ids come from it. */
  #adoptId(): void {
    const { store, camera, engine } = this.#play;
    const { id, idPrefix } = engine.about();
    Object.assign(store.about, { id, idPrefix });
    // Add a random suffix, since two inlined copies of a puzzle would otherwise have the same element ids.
    const suffix = this.#options.copy > 0 ? `-${Math.random().toString(36).slice(2, 8)}` : "";
    this.#shell.host.append(new Groups(store, camera, idPrefix + suffix).layer);
    this.hasId = true;
  }

  #fail(error: Error, heading: Parameters<Dialogs["showFailure"]>[1]): void {
    this.#dialogs.showFailure(error, heading);
    this.#options.failed(error);
  }

  #watch(): void {
    const { signal } = this.#lifetime;
    const resized = new ResizeObserver(() => this.#screen.resized());
    const seen = new IntersectionObserver(([entry]) => entry?.isIntersecting || this.#pointers.disengage());
    for (const observer of [resized, seen]) observer.observe(this.#root);
    resized.observe(this.#shell.stage);
    addEventListener("resize", () => this.#screen.resized(), { signal });
    signal.addEventListener("abort", () => [resized, seen].forEach((observer) => observer.disconnect()));
  }

  #interrupt(): void {
    this.#pointers.cancel();
    this.#play.cancel();
  }

  /** Saves the game and sends out the player's new moves. Called after every change to the game. */
  #changed(): void {
    set(this.#root, { "data-solved": this.#play.status.solved ? "true" : undefined });
    this.#tools.afterMove();
    this.#saver?.saveSoon();
    for (const json of this.#play.engine.takeOutbox()) {
      const move = JSON.parse(json) as Move & { regions: { piece: number }[] };
      this.#options.seat?.relay?.send(move);
      const pieces = move.regions.map(({ piece }) => piece).toSorted((a, b) => a - b);
      this.#events.send("jigsvg:move", pieces, { move });
    }
  }
}
