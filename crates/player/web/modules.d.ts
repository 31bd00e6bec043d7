/** What the bundler supplies. */

/** `game/shell.css`, minified. */
declare module "#shell-style" {
  const text: string;
  export default text;
}

/** The WebAssembly module, gzipped, in base64. */
declare module "#packed" {
  const base64: string;
  export default base64;
}

/** The script that a puzzle file carries. */
declare module "#player-script" {
  const text: string;
  export default text;
}

/** The options of cutting, as they are declared in Rust. */
declare module "#attributes" {
  const attributes: import("#wasm").Attributes;
  export default attributes;
}
