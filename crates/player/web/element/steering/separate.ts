/** The bindings for steered cuts, as a file with its own WebAssembly module, which the module build loads on demand. */

import packed from "#packed";
import { decompress } from "fzstd";
import { fromBase64, instantiate } from "../../wasm.ts";

export * from "./included.ts";

instantiate(decompress(fromBase64(packed)));
