/** Type declarations for the virtual modules that the bundler supplies. */

/** The minified text of the player's style sheet, `game/page/shell.css`. */
declare module "#shell-style" {
  const text: string;
  export default text;
}

/** The npm package's compressed WebAssembly modules, in base64. */
declare module "#packed" {
  const base64: string;
  export default base64;
}

/** The source of the script that is embedded in a puzzle file, with a placeholder for its WebAssembly. */
declare module "#player-template" {
  const text: string;
  export default text;
}

/** The attributes of `<jig-svg>` that set options for cutting, generated from the options' declarations in Rust. */
declare module "#attributes" {
  const attributes: import("#wasm").Attributes;
  export default attributes;
}

/** The maker page's sample picture, an SVG, in base64. */
declare module "#sample" {
  const base64: string;
  export default base64;
}

/** The parts of the module build, which the build writes beside it. */
declare module "*.js";
