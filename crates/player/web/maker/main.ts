/**
 * The entry point of the maker page. The page's one script also runs as its worker, so that the file holds the
 * WebAssembly only once.
 */

import { startPage } from "./page.ts";
import { startWorker } from "./worker/jobs.ts";

if (typeof document === "undefined") startWorker();
else startPage((document.currentScript as HTMLScriptElement).text);
