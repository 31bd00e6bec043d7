/** A test driver that plays a puzzle as a person would: it reads the DOM, and acts only through the pointer. */

export interface Point {
  x: number;
  y: number;
}

export interface Pointer {
  down(at: Point): Promise<void>;
  move(to: Point): Promise<void>;
  up(): Promise<void>;
}

export interface Region {
  pieces: number[];
  matrix: number[];
}

/** A function that evaluates a JavaScript expression in the page that holds the puzzle. */
export type Evaluate = (expression: string) => Promise<unknown>;

export const FILE = "document.querySelector('svg.jigsvg')";
export const ELEMENT = "document.querySelector('jig-svg')?.shadowRoot?.querySelector('svg.jigsvg')";

export class Table {
  readonly pointer: Pointer;
  /** The position in the browser window of the frame that holds the puzzle, or (0, 0) if there is no frame. */
  offset: Point = { x: 0, y: 0 };
  readonly #evaluate: Evaluate;
  readonly #root: string;

  constructor(evaluate: Evaluate, pointer: Pointer, root = FILE) {
    this.#evaluate = evaluate;
    this.pointer = pointer;
    this.#root = root;
  }

  /** Runs the callback `look` in the page, passing it the puzzle's root `<svg>` and `value`, and returns its result. */
  look<T, V = undefined>(look: (root: SVGSVGElement, value: V) => T, value?: V): Promise<T> {
    return this.#evaluate(`(${look})(${this.#root}, ${JSON.stringify(value)})`) as Promise<T>;
  }

  async until(condition: (root: SVGSVGElement) => unknown): Promise<void> {
    for (let tries = 0; !(await this.look(condition)); tries++) {
      if (tries > 1200) throw new Error(`this never held: ${condition}`);
      await new Promise((wake) => setTimeout(wake, 50));
    }
  }

  async ready(): Promise<this> {
    await this.until((root) =>
      Boolean(root?.querySelector("foreignObject > div")?.shadowRoot?.querySelector(".shell:not([aria-busy])")),
    );
    return this;
  }

  /** Returns each region's pieces and transform, in back-to-front order. */
  regions(): Promise<Region[]> {
    return this.look((root) =>
      [...root.querySelectorAll(".jigsvg-region")].map((group) => ({
        pieces: group.getAttribute("data-pieces")!.split(" ").map(Number),
        matrix: group.getAttribute("transform")!.slice(7, -1).split(" ").map(Number),
      })),
    );
  }

  async regionOf(piece: number): Promise<Region> {
    return (await this.regions()).find((region) => region.pieces.includes(piece))!;
  }

  isSolved(): Promise<boolean> {
    return this.look((root) => root.hasAttribute("data-solved"));
  }

  /**
   * Returns the screen position of a point inside `piece` (`at`), that point's screen position once the piece is in its
   * solved place (`home`), and the number of screen pixels per table unit (`scale`).
   */
  async find(piece: number): Promise<{ at: Point; home: Point; scale: number }> {
    const found = await this.look((root, wanted) => {
      const group = root.querySelector<SVGGElement>(`[data-pieces~="${wanted}"]`)!;
      const outline = group.querySelector("path")!;
      const box = (group.querySelector<SVGImageElement>(`[data-piece="${wanted}"]`) ?? outline).getBBox();
      const spots = [0.5, 0.4, 0.6, 0.3, 0.7].flatMap((u, _, all) =>
        all.map((v) => new DOMPoint(box.x + u * box.width, box.y + v * box.height)),
      );
      const room = box.width / 16;
      const clear = (spot: DOMPoint) =>
        [-room, room].every(
          (d) =>
            outline.isPointInFill(new DOMPoint(spot.x + d, spot.y)) &&
            outline.isPointInFill(new DOMPoint(spot.x, spot.y + d)),
        );
      const spot = spots.find(clear) ?? spots[0]!;
      const [own, table] = [group, group.parentNode as SVGSVGElement].map((node) =>
        DOMMatrix.fromMatrix(node.getScreenCTM()!),
      ) as [DOMMatrix, DOMMatrix];
      const [at, home] = [own, table].map((matrix) => matrix.transformPoint(spot)) as [DOMPoint, DOMPoint];
      return { at: { x: at.x, y: at.y }, home: { x: home.x, y: home.y }, scale: Math.hypot(table.a, table.b) };
    }, piece);
    return {
      ...found,
      at: plus(found.at, this.offset.x, this.offset.y),
      home: plus(found.home, this.offset.x, this.offset.y),
    };
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.pointer.down(from);
    await this.pointer.move({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await this.pointer.move(to);
    await this.pointer.up();
  }

  async tap(at: Point): Promise<void> {
    await this.pointer.down(at);
    await this.pointer.up();
  }

  /** Taps each of `pieces` until it is rotated upright, and then drags it to its solved position. */
  async place(...pieces: number[]): Promise<void> {
    for (const piece of pieces) {
      for (let taps = 0; (await this.regionOf(piece)).matrix[0] !== 1; taps++) {
        if (taps > 8) throw new Error(`piece ${piece} does not turn`);
        await this.tap((await this.find(piece)).at);
      }
      const { at, home } = await this.find(piece);
      if (Math.hypot(at.x - home.x, at.y - home.y) > 10) await this.drag(at, home);
    }
  }

  async finish(): Promise<void> {
    const loose = (await this.regions())
      .filter((region) => region.pieces.length === 1)
      .map((region) => region.pieces[0]!);
    await this.place(...loose.toSorted((a, b) => a - b));
  }
}

export function plus(point: Point, dx: number, dy: number): Point {
  return { x: point.x + dx, y: point.y + dy };
}
