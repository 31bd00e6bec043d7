/** One puzzle being played: it puts the parts together, and tells the page what happens. */

import type { Engine } from "#wasm";
import type { PuzzleControls } from "./api.ts";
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
import { Camera } from "./state/camera.ts";
import { Clock } from "./state/clock.ts";
import { Play } from "./state/play.ts";
import { Store } from "./state/store.ts";
import { type Say, duration, translator } from "./words.ts";

export interface Setting {
  picture: Picture;
  saved: Saved;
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
  readonly #saver: Saver;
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

  readonly controls: PuzzleControls = {
    restart: () => this.#script(() => this.#replace((engine) => engine.restart(this.#framing.aspect))),
    load: (save) => this.#script(() => this.#replace((engine) => engine.load(String(save)))),
    solve: () => {
      if (this.#play.status.solved) return;
      this.#script(() => this.#play.change((engine) => engine.solve()));
      this.#finish(false);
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
    const store = new Store(engine);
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
      scattered: () => this.#saver.markClean(),
    }));
    const fit = () => framing.fit();
    const dialogs = (this.#dialogs = new Dialogs({ store, shell, clock, say, restart: controls.restart, fit, choose }));
    pointers.onTappedFinished = () => dialogs.showResult();
    const sound = (this.#sound = new Sound(shell.element, signal));
    const parts = { play, shell, pointers, dialogs, framing, theme, sound, artwork, say, controls, frame, choose };
    this.#tools = new Tools({ ...parts, changed: () => this.#saver.saveSoon() }, signal);

    const own = () => ({ tray: framing.stored, best: dialogs.best });
    this.#saver = new Saver(setting.saved.autosave, { engine: () => this.#engine(), own }, say, signal);
    shell.stage.append(this.#saver.notice);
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
    const found = await this.#setting.saved.found;
    if (signal.aborted) return false;
    this.#dialogs.best = found?.best;
    // Saving is what moves a former game over.
    if (found && !this.#isScripted && this.#resume(found) && found.isFormer) this.#saver.saveSoon();
    this.#saver.start((progress) => this.#resume(progress));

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
      const { unplayed, table } = engine.status();
      if (unplayed && !this.#framing.suits(table)) engine.scatter(this.#framing.aspect);
    };
    this.#replace(resume, progress?.tray);
    this.#saver.markClean();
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
    this.#play.store.set({ hinted: [] });
    this.#dialogs.close();
    this.#dialogs.isHuman = true;
    sweepConfetti(this.#shell.stage);
    this.#clock.reset(this.#play.status.milliseconds);
    this.#framing.begin(tray);
  }

  #grabbed(pieces: number[]): void {
    this.#clock.run(true);
    emit(this.#root, "jigsvg:grab", this.#detail(pieces));
  }

  #dropped(pieces: number[], joined: number[] | undefined, settled: boolean): void {
    this.#changed();
    const { solved: finished, progress } = this.#play.status;
    if (joined || settled) {
      this.#sound.click();
      this.#shell.announce(
        this.#say(joined ? "joined" : "placed", { joined: progress, total: this.#play.store.about.pieces }),
      );
    }
    emit(this.#root, "jigsvg:drop", this.#detail(pieces));
    if (joined) emit(this.#root, "jigsvg:merge", this.#detail(joined));
    // A listener may have restarted or removed the puzzle.
    if (finished && this.#play.status.solved && !this.#life.signal.aborted) this.#finish(true);
  }

  #changed(): void {
    set(this.#root, { "data-solved": this.#play.status.solved ? "true" : undefined });
    this.#tools.afterMove();
    this.#saver.saveSoon();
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
