/** What the bundler supplies. */

/** `game/page/shell.css`, minified. */
declare module "#shell-style" {
  const text: string;
  export default text;
}

/** The package's WebAssembly, in base64. */
declare module "#packed" {
  const base64: string;
  export default base64;
}

/** The script that a puzzle file carries, without its WebAssembly. */
declare module "#player-template" {
  const text: string;
  export default text;
}

/** The options of cutting, as they are declared in Rust. */
declare module "#attributes" {
  const attributes: import("#wasm").Attributes;
  export default attributes;
}
