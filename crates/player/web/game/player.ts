/** One puzzle being played: it puts the parts together, and tells the page what happens. */

import type { About, Engine, Status } from "#wasm";
import type { PuzzleControls } from "./api.ts";
import { Card } from "./controls/card.ts";
import { sweepConfetti, throwConfetti } from "./controls/confetti.ts";
import { Sound } from "./controls/sound.ts";
import { Tools } from "./controls/tools.ts";
import { set } from "./dom.ts";
import { inflated } from "./geometry.ts";
import { Pointers } from "./input/pointers.ts";
import { emit } from "./page/events.ts";
import { Groups } from "./page/groups.ts";
import { Shell } from "./page/shell.ts";
import { Artwork } from "./paint/artwork.ts";
import { Painter } from "./paint/painter.ts";
import type { Picture } from "./paint/picture.ts";
import type { Progress } from "./saving/database.ts";
import { Saver, restore } from "./saving/saver.ts";
import type { Saved } from "./saving/starting-point.ts";
import { Camera } from "./state/camera.ts";
import { Clock } from "./state/clock.ts";
import { Play } from "./state/play.ts";
import { Store } from "./state/store.ts";
import { type Say, duration, sentence, translator } from "./words.ts";

/** An unplayed table is laid out again if its proportions miss the stage's by more than this. */
const BAD_FIT = 1.4;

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
}

export class Player {
  readonly #root: SVGSVGElement;
  readonly #setting: Setting;
  readonly #about: About;
  readonly #say: Say;
  readonly #life = new AbortController();
  readonly #clock = new Clock(this.#life.signal);
  readonly #sound: Sound;
  readonly #saver: Saver;
  readonly #artwork: Artwork;
  readonly #painter: Painter;
  readonly #shell: Shell;
  readonly #card: Card;
  readonly #play: Play;
  readonly #pointers: Pointers;
  readonly #tools: Tools;
  /** Whether a script has set the game, which a stored one must then not replace. */
  #isScripted = false;

  readonly controls: PuzzleControls = {
    restart: () => this.#script(() => this.#replace((engine) => engine.restart(this.#aspect()))),
    load: (save) => this.#script(() => this.#replace((engine) => engine.load(String(save)))),
    solve: () => {
      if (this.#play.status.solved) return;
      this.#script(() => this.#play.change((engine) => engine.solve()));
      this.#finish(false);
    },
    save: () => this.#engine().save(),
    moves: () => this.#engine().log(),
    toSvg: () => {
      const { urls, boxes } = this.#setting.picture.forFile(this.#engine());
      return this.#engine().toSvg(urls, Uint32Array.from(boxes), this.#setting.script());
    },
  };

  constructor(root: SVGSVGElement, engine: Engine, setting: Setting) {
    const store = new Store(engine);
    const { about } = store;
    const say = translator(about.text);
    const { signal } = this.#life;
    [this.#root, this.#setting, this.#about, this.#say] = [root, setting, about, say];
    const artwork = (this.#artwork = new Artwork(about));
    const shell = (this.#shell = new Shell(root, about, say, setting.inlined));
    const card = (this.#card = new Card(shell));
    const camera = new Camera(shell, store, signal);
    this.#sound = new Sound(shell.element, signal);
    this.#painter = new Painter(store, camera, artwork, signal);
    shell.stage.prepend(this.#painter.canvas);
    // Two inlined copies would otherwise have the same ids.
    const idPrefix = setting.copy > 0 ? `${about.idPrefix}-${Math.random().toString(36).slice(2, 8)}` : about.idPrefix;
    shell.host.append(new Groups(store, camera, idPrefix).layer);
    const play = (this.#play = new Play(engine, store, camera, {
      grabbed: (pieces) => this.#grabbed(pieces),
      dropped: (pieces, joined) => this.#dropped(pieces, joined),
      cancelled: (pieces) => emit(root, "jigsvg:drop", this.#detail(pieces)),
      changed: () => this.#changed(),
    }));
    const pointers = (this.#pointers = new Pointers(play, shell, signal));
    const parts = {
      play,
      shell,
      pointers,
      card,
      artwork,
      about,
      say,
      sound: this.#sound,
      controls: this.controls,
      frame: setting.frame,
    };
    this.#tools = new Tools({ ...parts, fit: () => this.#fit() }, signal);
    this.#saver = new Saver(setting.saved.autosave, () => this.#engine(), say, signal);
    shell.stage.append(this.#saver.notice);
    this.#clock.onTick = () => this.#tools.bar.showTime(duration(this.#clock.milliseconds));
  }

  /** Lays out the table at once. It then waits for the stored game and the picture, and tells whether it is still open. */
  async start(): Promise<boolean> {
    this.#shell.attach();
    this.#measure();
    this.#resume(undefined);
    this.#watch();
    const { signal } = this.#life;
    const found = await this.#setting.saved.found;
    if (signal.aborted) return false;
    // Saving is what moves a former game over.
    if (found && !this.#isScripted && this.#resume(found) && found.isFormer) this.#saver.saveSoon();
    this.#saver.start((progress) => this.#resume(progress));

    const { parts, failure } = await this.#setting.picture.loaded;
    if (signal.aborted) return false;
    this.#artwork.setParts(parts);
    this.#painter.start();
    this.#tools.refreshPicture();
    this.#shell.showLoaded();
    // The page hears first that the puzzle is ready.
    if (failure) setTimeout(() => signal.aborted || this.#fail(failure));
    return true;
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
    this.#replace((engine) => {
      isRestored = progress !== undefined && restore(engine, progress);
      if (this.#needsNewLayout(engine.status())) engine.scatter(this.#aspect());
    });
    this.#saver.markClean();
    return isRestored;
  }

  #script(action: () => void): void {
    action();
    this.#isScripted = true;
  }

  #fail(error: Error): void {
    this.#card.show("alertdialog", [this.#say("loadFailed"), sentence(error.message)], [{ label: this.#say("close") }]);
    this.#setting.failed(error);
  }

  #watch(): void {
    const { signal } = this.#life;
    const resized = new ResizeObserver(() => this.#resized());
    const seen = new IntersectionObserver(([entry]) => entry?.isIntersecting || this.#pointers.disengage());
    for (const observer of [resized, seen]) observer.observe(this.#root);
    resized.observe(this.#shell.stage);
    addEventListener("resize", () => this.#resized(), { signal });
    signal.addEventListener("abort", () => [resized, seen].forEach((observer) => observer.disconnect()));
  }

  #measure(): boolean {
    const changed = this.#shell.measure();
    this.#tools.bar.arrange(this.#shell.narrow, this.#shell.width);
    return changed;
  }

  #resized(): void {
    if (!this.#measure()) return;
    this.#pointers.cancel();
    const needsNewLayout = this.#needsNewLayout(this.#play.status);
    if (needsNewLayout) {
      this.#play.change((engine) => engine.scatter(this.#aspect()));
      this.#saver.markClean();
    }
    if (needsNewLayout || this.#play.camera.fitted) this.#fit();
    else this.#play.camera.rest();
  }

  /** Whether the table is unplayed, and far from the proportions of the stage. */
  #needsNewLayout({ unplayed, table }: Status): boolean {
    const misfit = table.width / table.height / this.#aspect();
    return unplayed && this.#shell.width > 1 && Math.max(misfit, 1 / misfit) > BAD_FIT;
  }

  #aspect(): number {
    return this.#shell.width / this.#shell.height;
  }

  #fit(): void {
    const { picture } = this.#about;
    const framed = inflated(picture, 0.03 * Math.max(picture.width, picture.height));
    this.#play.camera.fit(this.#play.status.solved ? framed : this.#play.status.table);
  }

  /** Swaps the whole game for another state of it. */
  #replace(action: (engine: Engine) => void): void {
    this.#pointers.cancel();
    this.#play.change(action);
    this.#card.close();
    sweepConfetti(this.#shell.stage);
    this.#clock.reset(this.#play.status.milliseconds);
    this.#fit();
  }

  #grabbed(pieces: number[]): void {
    this.#clock.run(true);
    emit(this.#root, "jigsvg:grab", this.#detail(pieces));
  }

  #dropped(pieces: number[], joined: number[] | undefined): void {
    this.#changed();
    if (joined) {
      this.#sound.click();
      this.#shell.announce(this.#say("joined", this.#progress()));
    }
    const finished = this.#play.status.solved;
    emit(this.#root, "jigsvg:drop", this.#detail(pieces));
    if (joined) emit(this.#root, "jigsvg:merge", this.#detail(joined));
    // A listener may have restarted or removed the puzzle.
    if (finished && this.#play.status.solved && !this.#life.signal.aborted) this.#finish(true);
  }

  #changed(): void {
    const { solved } = this.#play.status;
    set(this.#root, { "data-solved": solved ? "true" : undefined });
    this.#tools.refresh();
    this.#tools.bar.showProgress(this.#progress().joined, this.#about.pieces);
    this.#saver.saveSoon();
  }

  #finish(human: boolean): void {
    const [say, { text, pieces }] = [this.#say, this.#about];
    this.#clock.run(false);
    const [time, { moves }] = [this.#clock.milliseconds, this.#play.status];
    const lines = [
      text.message ?? say("solved"),
      human ? say("summary", { pieces, time: duration(time), moves }) : "",
      text.credit ?? "",
    ];
    this.#fit();
    this.#painter.fadeSeams();
    this.#card.show("dialog", lines, [
      { label: say("restart"), action: this.controls.restart },
      { label: say("close") },
    ]);
    this.#shell.announce(lines.join(" "));
    if (human) this.#sound.chime();
    throwConfetti(this.#shell.stage);
    emit(this.#root, "jigsvg:solved", { ...this.#detail(this.#allPieces()), time, moves, human });
  }

  /** The engine, with the clock's time in it. */
  #engine(): Engine {
    this.#play.engine.setTime(this.#clock.milliseconds);
    return this.#play.engine;
  }

  /** Each join counts one, and the first counts both of its pieces. */
  #progress(): { joined: number; total: number } {
    const total = this.#about.pieces;
    const joins = total - this.#play.status.regions;
    return { joined: joins > 0 || this.#play.status.solved ? joins + 1 : 0, total };
  }

  #allPieces(): number[] {
    return Array.from({ length: this.#about.pieces }, (_, piece) => piece);
  }

  #detail(pieces: number[]): { puzzle: string; pieces: number[] } {
    return { puzzle: this.#about.id, pieces };
  }
}
