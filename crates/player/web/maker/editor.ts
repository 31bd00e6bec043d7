/** The state of the maker page. The views change the design here, and the preview of the cut follows it. */

import type { CutDrawing, CutRefusal } from "#wasm";
import { errorMessage } from "../game/page/events.ts";
import type { Cutter } from "./cutter.ts";
import {
  COUNTS,
  type CutChoices,
  type Design,
  type Option,
  type PlayChoices,
  allOptions,
  asAttributes,
  cutOptions,
  cutPlacements,
  newDesign,
} from "./design.ts";
import { History } from "./history.ts";
import { type OpenPicture, fineCopy, openPicture } from "./pictures.ts";
import { forgetAll, newPictureId, storePicture, storeWork, storedPicture, storedWork } from "./storage.ts";
import { LANGUAGE, say } from "./strings.ts";
import type { CutRequest } from "./worker/inputs.ts";

/** The time for which changes are gathered before they are stored. */
const STORING_DELAY_MS = 300;

/** The time that the browser is given to paint a new picture's first preview. */
const FIRST_PAINT_MS = 100;

/** The time for which a notice shows, unless it is an error. */
const NOTICE_MS = 9000;

/** Why the present choices cannot be cut. */
export interface Problem {
  message: string;
  /** The ids of the placements at fault. */
  placements: string[];
  /** The nearest number of pieces that would work, if the number is at fault. */
  pieces?: number | undefined;
}

export class Editor {
  readonly cutter: Cutter;
  picture: OpenPicture | undefined;
  /** The last cut that worked. It is what the page shows. */
  preview: { cut: CutChoices; drawing: CutDrawing } | undefined;
  problem: Problem | undefined;
  /** The id of the placement that is being edited, or `crop`. */
  selected: string | undefined;
  /** What is taking time. */
  task: string | undefined;
  notice: { message: string; isError: boolean } | undefined;
  isRestoring = true;
  isCutting = false;

  #history = new History<Design | undefined>(undefined);
  readonly #watchers: (() => void)[] = [];
  readonly #files = new Map<string, File>();
  /** The choices that `preview` or `problem` is about. */
  #attempted: CutChoices | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #storing: number | undefined;
  #isUnstored = false;

  constructor(cutter: Cutter) {
    this.cutter = cutter;
    addEventListener("pagehide", () => this.#storing !== undefined && this.#store());
    addEventListener("beforeunload", (event) => this.#isUnstored && this.design && event.preventDefault());
  }

  get design(): Design | undefined {
    return this.#history.present;
  }

  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  /** Calls `watcher` now, and after every change. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  /** Changes some choices. Changes in a row that have the same `group` are undone together. */
  change({ cut, play }: { cut?: Partial<CutChoices>; play?: Partial<PlayChoices> }, group?: string): void {
    const now = this.design;
    if (!now) return;
    this.#history.record({ cut: cut ? { ...now.cut, ...cut } : now.cut, play: { ...now.play, ...play } }, group);
    this.#follow();
  }

  undo(): void {
    this.#history.undo();
    this.#follow();
  }

  redo(): void {
    this.#history.redo();
    this.#follow();
  }

  /** Returns to the start, and removes all that the browser has stored. */
  forget(): void {
    this.#history.record(undefined);
    this.#follow();
  }

  select(id: string | undefined): void {
    this.selected = id;
    this.#notify();
  }

  tell(message: string | undefined, isError = false): void {
    const notice = (this.notice = message ? { message, isError } : undefined);
    if (notice && !isError) setTimeout(() => this.notice === notice && this.tell(undefined), NOTICE_MS);
    this.#notify();
  }

  /** Makes `file` the picture, and keeps the choices that suit any picture. If it does not open, nothing changes. */
  choosePicture(file: File): Promise<void> {
    return this.#inTurn(say("opening"), async () => {
      const picture = newPictureId();
      await this.#open(picture, file);
      const { cut, play } = this.design ?? newDesign(picture, LANGUAGE);
      this.#history.record({ cut: { ...cut, picture, crop: undefined, placements: [] }, play });
      // The picture and its cut appear together, which takes one painting less.
      await this.#attempt(this.design!.cut);
      this.#follow();
    });
  }

  /** Opens the work that the browser has stored, if there is any. */
  async restore(): Promise<void> {
    await this.#inTurn(say("opening"), async () => {
      const work = await Promise.resolve()
        .then(storedWork)
        .catch(() => undefined);
      const file = work && (await storedPicture(work.design.cut.picture).catch(() => undefined));
      if (!work || !file) return;
      await this.#open(work.design.cut.picture, file);
      this.#history = new History<Design | undefined>(work.design);
      if (work.working?.picture === work.design.cut.picture) await this.#attempt(work.working);
      this.#follow();
    });
    this.isRestoring = false;
    this.#notify();
  }

  /**
   * Calls `make` with the request for the design and `extra`, once the preview has caught up. If the design cannot be
   * cut, says why instead: the last cut that worked may hold half of a name.
   */
  async produce(make: (request: CutRequest, design: Design) => Promise<void>, extra: Option[] = []): Promise<void> {
    // The last letters of a name may still be on their way.
    await this.cutter.catchUp().catch(() => {});
    await this.#inTurn(say("making"), async () => {
      const { design, problem } = this;
      if (problem) throw new Error(problem.message);
      if (design) await make(this.#request(design.cut, [...allOptions(design), ...extra]), design);
    });
  }

  /** Runs `work` after all earlier work, shows `task` meanwhile, and reports any failure. */
  #inTurn(task: string | undefined, work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(async () => {
      this.task = task;
      this.#notify();
      await work().catch((error: unknown) => (this.notice = { message: errorMessage(error), isError: true }));
      this.task = undefined;
      this.#notify();
    });
    return (this.#queue = done);
  }

  /** Brings the picture, the preview and the stored work up to date with the design. */
  #follow(): void {
    this.notice = undefined;
    if (this.selected !== "crop" && !this.design?.cut.placements.some(({ id }) => id === this.selected))
      this.selected = undefined;
    this.#storing ??= setTimeout(() => this.#store(), STORING_DELAY_MS);
    if (!this.isCutting && this.#attempted !== this.design?.cut) {
      this.isCutting = true;
      // Only the latest choices are cut, so a drag builds up no backlog.
      void this.#inTurn(say("cutting"), async () => {
        try {
          while (this.#attempted !== this.design?.cut) await this.#attempt(this.design?.cut);
        } finally {
          this.isCutting = false;
          this.#storing ??= setTimeout(() => this.#store(), STORING_DELAY_MS);
        }
      });
    }
    this.#notify();
  }

  async #attempt(cut: CutChoices | undefined): Promise<void> {
    this.#attempted = cut;
    if (!cut) {
      this.picture = this.preview = this.problem = undefined;
      return forgetAll().catch(() => {});
    }
    if (cut.picture !== this.picture?.id) await this.#open(cut.picture, this.#files.get(cut.picture)!);
    const placements = cutPlacements(cut);
    const unwritable = placements.find(({ kind, outline }) => kind === "word" && !outline);
    if (unwritable) this.problem = { message: say("letters"), placements: [unwritable.id] };
    else {
      const outcome = await this.cutter.run("preview", this.#request(cut, cutOptions(cut)));
      if ("made" in outcome) [this.preview, this.problem] = [{ cut, drawing: outcome.made }, undefined];
      else {
        const { refusal } = outcome;
        const motifs = placements.filter(({ kind }) => kind !== "keep");
        const atFault =
          refusal.fault === "tooFewPieces" ? motifs : refusal.placements.map((index) => placements[index]!);
        const pieces = await this.#workingCount(cut, refusal);
        this.problem = { message: explain(refusal), placements: atFault.map(({ id }) => id), pieces };
      }
    }
    this.#notify();
  }

  /** Returns the nearest count at which `cut` works, if `refusal` is about its count. */
  async #workingCount(cut: CutChoices, { fault }: CutRefusal): Promise<number | undefined> {
    const [more, fewer] = [COUNTS.filter((count) => count > cut.pieces), COUNTS.filter((count) => count < cut.pieces)];
    const counts = fault === "tooFewPieces" ? more.slice(0, 8) : fault === "tooManyPieces" ? fewer.toReversed() : [];
    for (const pieces of counts)
      if ("made" in (await this.cutter.run("preview", this.#request(cut, cutOptions({ ...cut, pieces })))))
        return pieces;
    return undefined;
  }

  async #open(id: string, file: File): Promise<void> {
    const opened = await openPicture(this.cutter, id, file);
    this.picture?.shown.close();
    this.picture = opened;
    this.preview = this.problem = this.selected = undefined;
    this.#files.set(id, file);
    // Neither step may delay the first preview.
    setTimeout(() => void this.#inTurn(undefined, () => this.#finishOpening(opened, file)), FIRST_PAINT_MS);
  }

  async #finishOpening(opened: OpenPicture, file: File): Promise<void> {
    if (this.picture !== opened) return;
    storePicture(opened.id, file).catch(() => this.#warnOfStorage());
    const rough = opened.shown;
    opened.shown = await fineCopy(this.cutter);
    rough.close();
  }

  #request({ shape }: CutChoices, options: Option[]): CutRequest {
    return { size: this.picture!.size, options: asAttributes(options), shape };
  }

  #store(): void {
    clearTimeout(this.#storing);
    this.#storing = undefined;
    try {
      if (this.design) storeWork({ version: 1, design: this.design, working: this.preview?.cut });
    } catch {
      this.#warnOfStorage();
    }
  }

  #warnOfStorage(): void {
    if (!this.#isUnstored) this.tell(say("unstored"), true);
    this.#isUnstored = true;
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}

/** Returns the reason for `refusal` in the user's language. */
export function explain({ fault, size, message }: CutRefusal): string {
  if (fault === "tooWeak") return size ? say("tooWeak", { size: Number.parseFloat(size) }) : say("tooThin");
  return fault === "other" ? message : say(fault);
}
