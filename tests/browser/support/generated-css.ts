/** Generates SVGs with seeded random style sheets. Each is a grid of squares that the rules colour, resize and move. */

const COLUMNS = 8;
const ROWS = 6;
const CELL = 32;

class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** Returns a random integer from 0 to `bound - 1`, using the high bits of a linear congruential generator. */
  below(bound: number): number {
    for (let round = 0; round < 2; round++) this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  /**
   * Returns a random expansion of the grammar symbol `symbol`. In a production, `<name>` stands for another symbol, and
   * a number such as `<9>` for a random integer below that number.
   */
  expand(symbol: string, depth = 0): string {
    if (/^\d+$/.test(symbol)) return String(this.below(Number(symbol)));
    const productions = GRAMMAR[symbol]!;
    // Past the depth limit, use the symbol's first production, which always terminates.
    const production = productions[depth > 7 ? 0 : this.below(productions.length)]!;
    return production.replace(/<(\w+)>/g, (_, inner: string) => this.expand(inner, depth + 1));
  }
}

const split = (productions: string) => productions.split("|").map((production) => production.trim());

const GRAMMAR: Record<string, string[]> = {
  rule: split(`<selector> { <declarations> } | <selector> { <declarations> } | <selector>, <selector> { <declarations> }
    | <selector> { <declarations> <nested> { <declarations> } <declarations> } | :root { --<variable>: <colour> }
    | <selector> { @media <query> { <declarations> } } | <selector>, :no-such-class { <declarations> }
    | @layer <layer> { <rule> <rule> } | @layer { <rule> } | @layer <layer>, <layer>;
    | @media <query> { <rule> } | @supports <support> { <rule> }`),
  layer: split("base | theme | base.inner"),
  query: split(`screen | print | not print | (min-width: <500>px) | (width > <30>em) | (prefers-color-scheme: dark)
    | (prefers-color-scheme: light) and (max-height: <400>px) | (orientation: landscape), print`),
  support:
    split(`(fill: red) | (fill: 3px) | not (color: oklch(0 0 0)) | selector(a > :has(b)) | selector(:no-such-class)
    | (rotate: 1deg) or (fill: 1)`),

  selector: split(`<compound> | <compound> | <compound> <compound> | <compound> > <compound> | <compound> + <compound>
    | <compound> ~ <compound>`),
  nested: split("<compound> | &<simple> | & > <compound> | <compound> & | + <compound>"),
  compound: split("rect | rect<simple> | g<simple> | <simple> | <simple> | <simple><simple> | *"),
  simple: split(`.c<5> | .c<5> | #i<48> | [data-k] | [data-k="v<3>"] | [data-k^="V" i] | [class~="c<5>"] | :first-child
    | :last-child | :nth-child(<4>n + <3>) | :nth-last-of-type(odd) | :nth-child(even of .c<5>) | :not(<simple>)
    | :is(<simple>, <simple>) | :where(<selector>) | :has(> .c<5>) | :empty | :hover | :has(~ .c<5>)
    | :has(~ g .c<5>) | :has(~ .c<5> ~ .c<5>) | :has(> .c<5> ~ .c<5>) | :has(.c<5> ~ * + .c<5>) | :has(+ * ~ g > .c<5>)`),

  declarations: split("<declaration>; | <declaration>; <declaration>; | <declaration> !important;"),
  declaration:
    split(`fill: <paint> | fill: <paint> | FILL: <paint> | stroke: <paint> | color: <colour> | fill: <invalid>
    | --<variable>: <colour> | --<variable>: var(--<variable>) | --<variable>: <invalid> | --size: <length>
    | opacity: <factor> | fill-opacity: <factor> | stroke-width: calc(<length> / 4) | font-size: <size>
    | width: <length> | height: <length> | width: <invalid> | rx: <length> | visibility: <visibility>
    | paint-order: stroke | clip-path: <clip> | transform-box: fill-box; transform-origin: <origin>; <movement>`),
  variable: split("ink | paper | Ink"),
  invalid: split('3 4 | -1px | #12 | rgb(1, 2) | "red" | calc(1px + 1)'),
  visibility: split("visible | hidden | inherit"),
  factor: split("0.<9>5 | <100>% | calc(1 - 0.<9>) | inherit | 2"),
  size: split("1<9>px | 1<9>0% | 1.<5>em | 1.<5>rem | larger | 1<4>pt"),
  length: split("<fixed> | <fixed> | <9>% | calc(<length> + 2px) | var(--size, <length>)"),
  fixed: split(`1<9>px | 1.<5>em | 1.<5>rem | <7>mm | 0.<3>in | 1<9>pt | <9>vw | <9>vmin | 2<9>q | 1pc | 2ex | 2ch
    | min(<fixed>, 20px) | clamp(4px, <fixed>, 16px)`),
  clip: split(
    "none | inset(<6>px <30>%) | circle(<50>%) | ellipse(40% 25% at 50% 40%) | polygon(0 0, 100% 0, <99>% 100%)",
  ),
  origin: split("center | 50% 50% | left top | 4px 100% | right"),
  movement: split(`transform: translate(<6>px, <30>%) | transform: rotate(<360>deg) scale(0.<9>5) | rotate: 0.<99>turn
    | transform: skewX(0.<5>rad) | translate: 0.<4>em -2px | scale: calc(50% + <50>%) 1 | transform: none`),

  paint: split(`<colour> | <colour> | <colour> | currentColor | none | inherit | initial | unset | revert | revert-layer
    | var(--<variable>) | var(--<variable>, <colour>)`),
  // No colour is brighter than sRGB can represent, since Chromium's channels would then overflow under opacity.
  colour: split(`rgb(<256>, <256>, <256>) | rgb(<100>% <256> <256> / 0.<9>5) | #<10><10>f | #a<10><10>c | RebeccaPurple
    | hsl(<360>deg <100>% <100>%) | hwb(<360> <50>% <50>%) | lab(<70> <40> -<40>) | lch(<70>% <40> <360>)
    | oklab(0.<7>5 0.0<9> -0.0<9>) | oklch(<70>% 0.0<9> <360>) | color(display-p3 0.<9> 0.<9> 0.<9>)
    | color-mix(in oklab, <colour> <100>%, <colour>) | color-mix(in srgb, <colour>, <colour>)
    | rgb(from <colour> b r g) | light-dark(<colour>, <colour>)`),

  attributes: split(`class="c<5>" | class="c<5> c<5>" | class="c<5>" data-k="v<3>" | class="c<5>" fill="<colour>"
    | data-k="v<3>" stroke="<colour>" | style='<declarations>'`),
};

export function generatedSvg(seed: number): string {
  const dice = new Dice(seed);
  const rules = Array.from({ length: 24 }, () => dice.expand("rule"));
  const square = (column: number, row: number) =>
    `<rect id="i${row * COLUMNS + column}" x="${column * CELL + 6}" y="${row * CELL + 6}" width="20" height="20" ${dice.expand("attributes")}/>`;
  const group = (content: string[]) => `<g ${dice.expand("attributes")}>\n${content.join("\n")}\n</g>`;
  const rows = [...Array(ROWS).keys()].map((row) => {
    const squares = [...Array(COLUMNS).keys()].map((column) => square(column, row));
    return group([...squares.slice(0, 3), group(squares.slice(3, 6)), ...squares.slice(6)]);
  });
  // Pin the root's size, so that a generated `*` rule cannot resize the picture itself.
  const size = `width: ${COLUMNS * CELL}px !important; height: ${ROWS * CELL}px !important`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${COLUMNS * CELL}" height="${ROWS * CELL}" style="${size}">
<style><![CDATA[
:root { color-scheme: light dark; color: teal; background: white }
${rules.join("\n")}
]]></style>
${rows.join("\n")}
</svg>`;
}
