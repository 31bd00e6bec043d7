/** The course of a game: what the interface does when a game begins, changes from elsewhere, and is finished. */

import type { Engine } from "#wasm";
import type { Move } from "./api.ts";
import { sweepConfetti, throwConfetti } from "./controls/confetti.ts";
import type { Dialogs } from "./controls/dialogs.ts";
import { NameTags } from "./controls/name-tags.ts";
import type { Sound } from "./controls/sound.ts";
import type { GameEvents } from "./page/events.ts";
import type { Framing } from "./page/framing.ts";
import type { Screen } from "./page/screen.ts";
import type { Shell } from "./page/shell.ts";
import type { Painter } from "./paint/painter.ts";
import type { Clock } from "./state/clock.ts";
import type { Play } from "./state/play.ts";
import type { Translate } from "./words.ts";

interface FlowDeps {
  play: Play;
  shell: Shell;
  screen: Screen;
  framing: Framing;
  dialogs: Dialogs;
  painter: Painter;
  sound: Sound;
  clock: Clock;
  events: GameEvents;
  say: Translate;
  /** Cancels any drag or other gesture. */
  interrupt(): void;
}

export class Flow {
  readonly #deps: FlowDeps;
  readonly #signal: AbortSignal;
  readonly #nameTags: NameTags;
  /** Whether the puzzle's completion has already been handled, so that it is celebrated only once. */
  #isFinished = false;

  constructor(deps: FlowDeps, signal: AbortSignal) {
    [this.#deps, this.#signal] = [deps, signal];
    this.#nameTags = new NameTags(deps.play, deps.shell, signal);
  }

  /** Replaces the whole game state by running `action` on the engine, then resets the interface. */
  replace(action: (engine: Engine) => void): void {
    const { play, interrupt } = this.#deps;
    interrupt();
    play.change(action);
    this.#begin(play.status.milliseconds);
  }

  /** Finishes the puzzle for a script. */
  solve(): void {
    const { play } = this.#deps;
    if (play.status.solved) return;
    this.#isFinished = true;
    play.change((engine) => engine.solve());
    this.#finish(false);
  }

  /** Reports a drop of `pieces` to the player and the page. The parameters are those of `PlayListener.dropped`. */
  dropped(pieces: number[], joined: number[] | undefined, settled: boolean): void {
    const { play, shell, sound, events, say } = this.#deps;
    const names = joined || settled ? this.#nameTags.show(pieces, joined) : [];
    if (joined || settled) {
      sound.click();
      const progress = { joined: play.status.progress, total: play.store.about.pieces };
      shell.announce(...names, say(joined ? "joined" : "placed", progress));
    }
    events.send("jigsvg:drop", pieces);
    if (joined) events.send("jigsvg:merge", joined);
    this.finishIfDone(names);
  }

  /**
   * Applies a move from another player or a script, and sets the clock to `time` milliseconds if that is given. Returns
   * false if the move no longer applies.
   */
  receive(move: Move, time?: number): boolean {
    const { play, framing, sound, clock, interrupt } = this.#deps;
    const { table, progress } = play.status;
    let applied = false;
    this.applyChange((engine) => (applied = engine.receive(JSON.stringify(move) ?? "")), time);
    if (!applied || this.#signal.aborted || play.status.solved) return applied;
    if (move.move === "restart") {
      interrupt();
      play.select([]);
      this.#begin(0);
      return true;
    }
    clock.run(true);
    if (play.status.progress > progress) sound.click();
    // Fit the view again if a first move brought a layout made for a window of another shape, or if a region has left a
    // fixed view, which cannot pan to it.
    const { width, height } = play.status.table;
    const isLaidOutAnew = "layout" in move && (width !== table.width || height !== table.height);
    if (!play.holding && play.camera.fitted && (isLaidOutAnew || framing.hasRegionOutOfView)) framing.fit();
    return true;
  }

  /** Runs `action` on the engine for a change from elsewhere. Sets the clock to `time` milliseconds, if given. */
  applyChange(action: (engine: Engine) => void, time?: number): void {
    const { play, clock, interrupt } = this.#deps;
    if (time !== undefined) clock.reset(time);
    play.applyChange(action, interrupt);
    if (this.#isFinished && !play.status.solved) this.#begin(clock.milliseconds);
    this.finishIfDone();
  }

  /**
   * Celebrates the finish if the puzzle has just been solved. Does nothing while a move is unconfirmed and could still
   * be refused, or if an event listener has restarted or removed the puzzle. `names` are those of the last
   * pieces, which are announced with the result.
   */
  finishIfDone(names: string[] = []): void {
    const { solved, waiting } = this.#deps.play.status;
    if (!solved || waiting > 0 || this.#isFinished || this.#signal.aborted) return;
    this.#isFinished = true;
    this.#finish(true, names);
  }

  /** Resets the interface for a game that was just started or loaded, and sets the clock to `milliseconds`. */
  #begin(milliseconds: number): void {
    const { play, shell, screen, dialogs, clock } = this.#deps;
    this.#isFinished = play.status.solved;
    play.store.set({ hinted: [] });
    dialogs.close();
    dialogs.isHuman = true;
    sweepConfetti(shell.stage);
    this.#nameTags.hide();
    clock.reset(milliseconds);
    screen.begin();
  }

  #finish(human: boolean, names: string[] = []): void {
    const { play, shell, screen, dialogs, painter, sound, clock, events } = this.#deps;
    clock.run(false);
    const [time, { moves, hints, guided }] = [clock.milliseconds, play.status];
    dialogs.close();
    dialogs.isHuman = human;
    if (human) dialogs.best = Math.min(time, dialogs.best ?? time);
    screen.begin();
    shell.announce(...names, dialogs.showResult());
    painter.fadeSeams();
    if (human) sound.chime();
    if (play.store.has("confetti")) throwConfetti(shell.stage);
    events.send("jigsvg:solved", undefined, { time, moves, human, hints, guide: guided });
  }
}
