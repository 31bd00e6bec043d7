/** One puzzle being played: it puts the parts together, and tells the page what happens. */

import type { Engine, Tool } from "#wasm";
import type { Move, PuzzleControls } from "./api.ts";
import { sweepConfetti, throwConfetti } from "./controls/confetti.ts";
import { Dialogs } from "./controls/dialogs.ts";
import { Sound } from "./controls/sound.ts";
import { Strip } from "./controls/strip.ts";
import { Tools } from "./controls/tools.ts";
import { set } from "./dom.ts";
import { Pointers } from "./input/pointers.ts";
import { emit } from "./page/events.ts";
import { Framing } from "./page/framing.ts";
import { Groups } from "./page/groups.ts";
import { Shell } from "./page/shell.ts";
import { Theme } from "./page/theme.ts";
import { Artwork } from "./paint/artwork.ts";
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
import { type Say, duration, translator } from "./words.ts";

export interface Setting {
  picture: Picture;
  /** Where the game is kept, unless it is played from a seat. */
  saved: Saved | undefined;
  seat?: Seat | undefined;
  /** The script for a file that is saved. */
  script(): string;
  /** What goes full screen. */
  frame: HTMLElement | SVGElement;
  /** Whether a page's style sheets reach the regions. */
  inlined: boolean;
  /** How many puzzles come before this one in its document. */
  copy: number;
  /** Tells the page of a failure that comes after the start. */
  failed(error: Error): void;
  /** Goes back to choosing the number of pieces, if there is such a choice. */
  choose?: (() => void) | undefined;
}

export class Player {
  readonly #root: SVGSVGElement;
  readonly #setting: Setting;
  readonly #say: Say;
  readonly #life = new AbortController();
  readonly #clock = new Clock(this.#life.signal);
  readonly #sound: Sound;
  readonly #saver: Saver | undefined;
  readonly #artwork: Artwork;
  readonly #painter: Painter;
  readonly #shell: Shell;
  readonly #dialogs: Dialogs;
  readonly #framing: Framing;
  readonly #strip: Strip;
  readonly #play: Play;
  readonly #pointers: Pointers;
  readonly #tools: Tools;
  /** Whether a script has set the game, which a stored one must then not replace. */
  #isScripted = false;
  /** Whether the game is known to be finished, so that this is celebrated only once. */
  #isFinished = false;

  readonly controls: PuzzleControls = {
    restart: () => {
      if (this.#setting.seat?.relay?.isHost === false) throw new Error("only the host can start this table again");
      this.#script(() => this.#replace((engine) => engine.restart(this.#framing.aspect)));
    },
    load: (save) => {
      this.#refuseAtRelay("load");
      this.#script(() => this.#replace((engine) => engine.load(String(save))));
    },
    solve: () => {
      this.#refuseAtRelay("solve");
      if (this.#play.status.solved) return;
      this.#isFinished = true;
      this.#script(() => this.#play.change((engine) => engine.solve()));
      this.#finish(false);
    },
    apply: (move) => {
      this.#refuseAtRelay("apply");
      this.#isScripted = true;
      return this.#receive(typeof move === "string" ? JSON.parse(move) : move);
    },
    save: () => this.#engine().save(),
    moves: () => this.#engine().log(),
    toSvg: (options) => {
      const unplayed = options?.unplayed ? this.#engine().unplayed() : undefined;
      try {
        const engine = unplayed ?? this.#engine();
        const { urls, boxes } = this.#setting.picture.forFile(engine);
        return engine.toSvg(urls, Uint32Array.from(boxes), this.#setting.script());
      } finally {
        unplayed?.free();
      }
    },
  };

  constructor(root: SVGSVGElement, engine: Engine, setting: Setting) {
    const { seat, saved } = setting;
    const isGuest = seat?.relay?.isHost === false;
    engine.sit(seat?.player ?? randomId().slice(0, 10), seat !== undefined);
    const withheld: Tool[] = isGuest ? ["pause", "tidy", "restart"] : seat ? ["pause"] : [];
    const store = new Store(engine, withheld);
    const { about } = store;
    const say = translator(about.text, about.translation);
    const [{ signal }, clock, { controls }, { frame, choose }] = [this.#life, this.#clock, this, setting];
    [this.#root, this.#setting, this.#say] = [root, setting, say];

    const shell = (this.#shell = new Shell(root, about, say, setting.inlined));
    const theme = new Theme(shell.element, about.look.theme);
    theme.onChange = (palette) => signal.aborted || store.set({ palette });
    const camera = new Camera(shell, store, signal);
    const artwork = (this.#artwork = new Artwork(about));
    const cardboard = new Cardboard(store, artwork);
    this.#painter = new Painter(store, camera, artwork, cardboard, signal);
    shell.stage.prepend(this.#painter.canvas);
    // Two inlined copies would otherwise have the same ids.
    const idPrefix = setting.copy > 0 ? `${about.idPrefix}-${Math.random().toString(36).slice(2, 8)}` : about.idPrefix;
    shell.host.append(new Groups(store, camera, idPrefix).layer);

    const play = (this.#play = new Play(engine, store, camera, () => artwork.meanColours(store.pieceBoxes), {
      grabbed: (pieces) => this.#grabbed(pieces),
      dropped: (pieces, joined, settled) => this.#dropped(pieces, joined, settled),
      cancelled: (pieces) => emit(root, "jigsvg:drop", this.#detail(pieces)),
      changed: () => this.#changed(),
    }));
    const strip = (this.#strip = new Strip(play, shell, cardboard, say, signal));
    shell.playArea.append(strip.element);
    const pointers = (this.#pointers = new Pointers(play, shell, strip, signal));
    const framing = (this.#framing = new Framing({
      play,
      shell,
      besideResult: () => this.#dialogs.besideResult(),
      interrupt: () => pointers.cancel(),
      scattered: () => this.#saver?.markClean(),
    }));
    const fit = () => framing.fit();
    const restart = isGuest ? undefined : controls.restart;
    const dialogs = (this.#dialogs = new Dialogs({ store, shell, clock, say, restart, fit, choose }));
    pointers.onTappedFinished = () => dialogs.showResult();
    const sound = (this.#sound = new Sound(shell.element, signal));
    const parts = { play, shell, pointers, dialogs, framing, theme, sound, artwork, say, controls, frame, choose };
    this.#tools = new Tools({ ...parts, changed: () => this.#saver?.saveSoon() }, signal);

    const own = () => ({ tray: framing.stored, best: dialogs.best });
    this.#saver = saved && new Saver(saved.autosave, { engine: () => this.#engine(), own }, say, signal);
    if (this.#saver) shell.stage.append(this.#saver.notice);
    clock.onTick = () => this.#tools.bar.showTime(duration(clock.milliseconds));
  }

  /** Lays out the table at once. It then waits for the stored game and the picture, and tells whether it is still open. */
  async start(): Promise<boolean> {
    this.#shell.attach();
    this.#tools.applyPreferences();
    this.#framing.measure();
    this.#resume(undefined);
    this.#watch();
    const { signal } = this.#life;
    this.#setting.seat?.relay?.attach({
      play: this.#play,
      shell: this.#shell,
      say: this.#say,
      signal,
      receive: (move, time) => this.#receive(move, time),
      absorb: (action, time) => this.#absorb(action, time),
      interrupt: () => this.#interrupt(),
    });
    const found = await this.#setting.saved?.found;
    if (signal.aborted) return false;
    this.#dialogs.best = found?.best;
    // Saving is what moves a former game over.
    if (found && !this.#isScripted && this.#resume(found) && found.isFormer) this.#saver?.saveSoon();
    this.#saver?.start((progress) => this.#resume(progress));

    const { parts, failure } = await this.#setting.picture.loaded;
    if (signal.aborted) return false;
    this.#artwork.setParts(parts);
    this.#painter.start();
    this.#strip.start();
    this.#tools.boxTop.repaint();
    this.#shell.showLoaded();
    // With no bar, nothing else would show that it can be played again.
    if (found?.result && this.#play.status.solved && !this.#shell.hasBar) this.#dialogs.showResult();
    // The page hears first that the puzzle is ready.
    if (failure) setTimeout(() => signal.aborted || this.#fail(failure));
    return true;
  }

  /** Gives the table the keys. */
  focus(): void {
    this.#shell.focus();
  }

  announceReady(): void {
    emit(this.#root, "jigsvg:ready", this.#detail(this.#allPieces()));
  }

  /** Frees its listeners and memory. */
  close(): void {
    this.#pointers.cancel();
    this.#life.abort();
    this.#play.engine.free();
  }

  /** Tells whether it took up `progress`. */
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

  #script(action: () => void): void {
    action();
    this.#isScripted = true;
  }

  #fail(error: Error): void {
    this.#dialogs.showFailure(error);
    this.#setting.failed(error);
  }

  #watch(): void {
    const { signal } = this.#life;
    const resized = new ResizeObserver(() => this.#framing.resized());
    const seen = new IntersectionObserver(([entry]) => entry?.isIntersecting || this.#pointers.disengage());
    for (const observer of [resized, seen]) observer.observe(this.#root);
    resized.observe(this.#shell.stage);
    addEventListener("resize", () => this.#framing.resized(), { signal });
    signal.addEventListener("abort", () => [resized, seen].forEach((observer) => observer.disconnect()));
  }

  /** Swaps the whole game for another state of it, with its `tray`. */
  #replace(action: (engine: Engine) => void, tray?: Progress["tray"]): void {
    this.#pointers.cancel();
    this.#play.change(action);
    this.#begin(this.#play.status.milliseconds, tray);
  }

  /** Sets the page out for a game that is new here, and has been played for this long. */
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
    if (this.#setting.seat?.relay) throw new Error(`${method}() cannot be used with the attribute table`);
  }

  #interrupt(): void {
    this.#pointers.cancel();
    this.#play.cancel();
  }

  /** Makes a move from elsewhere, and tells whether it still applied. */
  #receive(move: Move, time?: number): boolean {
    const [play, { unplayed, table, progress }] = [this.#play, this.#play.status];
    let applied = false;
    this.#absorb((engine) => (applied = engine.receive(JSON.stringify(move) ?? "")), time);
    if (!applied || this.#life.signal.aborted || play.status.solved) return applied;
    if (move.move === "restart") {
      this.#interrupt();
      play.select([]);
      this.#begin(0);
      return true;
    }
    this.#clock.run(true);
    if (play.status.progress > progress) this.#sound.click();
    // A first move may bring the scatter of a window of another shape. And a fixed view cannot go after a region.
    const { width, height } = play.status.table;
    const isLaidOutAnew = unplayed && "layout" in move && (width !== table.width || height !== table.height);
    if (!play.holding && play.camera.fitted && (isLaidOutAnew || this.#framing.hidesRegion)) this.#framing.fit();
    return true;
  }

  #absorb(action: (engine: Engine) => void, time?: number): void {
    this.#play.absorb(action, () => this.#interrupt());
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

  /** A last move that is still waiting could yet be refused. And a listener may have restarted or removed the puzzle. */
  #finishIfDone(): void {
    const { solved, waiting } = this.#play.status;
    if (!solved || waiting > 0 || this.#isFinished || this.#life.signal.aborted) return;
    this.#isFinished = true;
    this.#finish(true);
  }

  #changed(): void {
    set(this.#root, { "data-solved": this.#play.status.solved ? "true" : undefined });
    this.#tools.afterMove();
    this.#saver?.saveSoon();
    for (const json of this.#play.engine.takeOutbox()) {
      const move = JSON.parse(json) as Move & { regions: { piece: number }[] };
      this.#setting.seat?.relay?.send(move);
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

  /** The engine, with the clock's time in it. */
  #engine(): Engine {
    this.#play.engine.setTime(this.#clock.milliseconds);
    return this.#play.engine;
  }

  #allPieces(): number[] {
    return Array.from({ length: this.#play.store.about.pieces }, (_, piece) => piece);
  }

  #detail(pieces: number[]): { puzzle: string; pieces: number[] } {
    return { puzzle: this.#play.store.about.id, pieces };
  }
}
