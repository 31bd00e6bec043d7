/** The loading spinner. It appears after a short delay, so that a quick load does not flicker. */

import { make } from "../dom.ts";
import type { Translate } from "../words.ts";

export const LOADING_STYLE = `
.loading { position: absolute; inset: 0; display: grid; place-content: center; justify-items: center; gap: 14px;
  color: var(--onTable); font-size: 14px; animation: appear .2s .15s backwards }
.loading::before { content: ""; width: 28px; height: 28px; border: 3px solid #8885; border-top-color: var(--selected);
  border-radius: 50%; animation: spin .9s linear infinite }
@keyframes appear { from { opacity: 0 } }
@keyframes spin { to { rotate: 1turn } }
@media (prefers-reduced-motion: reduce) { .loading::before { animation: none } }`;

export function loadingSpinner(say: Translate): HTMLElement {
  return make("div", { class: "loading", role: "status" }, say("loading"));
}
