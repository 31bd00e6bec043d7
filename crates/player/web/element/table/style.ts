/**
 * The CSS for other players' pointers and the list of players. Only `<jig-svg>` includes it, since a standalone puzzle
 * file cannot join a relay's table.
 */

import { GLIDE_MS } from "./others.ts";

export const TABLE_STYLE = `
.others { position: absolute; inset: 0; z-index: 3; pointer-events: none }
.pointer { position: absolute; top: 0; left: 0; filter: drop-shadow(0 0 1px #000);
  transition: translate ${GLIDE_MS}ms linear, opacity 400ms }
.panning .pointer { transition: none }
.pointer.still:not(.holding) { opacity: 0 }
.pointer::before { content: ""; position: absolute; width: 14px; height: 18px; background: var(--player);
  clip-path: polygon(0 0, 100% 62%, 45% 66%, 12% 100%) }
.pointer bdi, .roster input, .roster li { padding: 1px 8px; border: 1px solid #0006; border-radius: 12px;
  background: var(--player, #ccc); color: #000; font: inherit; font-size: 12px; white-space: nowrap }
.pointer bdi { position: absolute; top: 16px; left: 10px }
.roster { position: absolute; z-index: 3; inset: 4px 4px auto; display: flex; gap: 4px; align-items: center;
  pointer-events: none }
.roster ul { display: flex; gap: 4px; min-width: 0; margin: 0; padding: 0; overflow: hidden; list-style: none }
.roster li { min-width: 24px; overflow: hidden }
.roster input { flex: none; width: 104px; height: 24px; box-shadow: inset 0 0 0 99px #fff8; pointer-events: auto;
  user-select: text; -webkit-user-select: text; text-overflow: ellipsis; outline-color: var(--selected) }
.roster input::placeholder { color: #000 }
.roster ~ .notice { top: 34px; font-size: 14px }
@media (prefers-reduced-motion: reduce) { .pointer { transition: none } }`;
