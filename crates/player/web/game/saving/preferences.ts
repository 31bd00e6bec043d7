/**
 * The player's preferences, shared by every puzzle on a site. If storage is blocked, they last until the page closes.
 */

import * as local from "./local.ts";

const KEY = "jigsvg:preferences";

export interface Preferences {
  version: 1;
  colour: number;
  sound: boolean;
}

export function readPreferences(): Preferences {
  return { version: 1, colour: 0, sound: true, ...local.readJson<Partial<Preferences>>(KEY) };
}

export function writePreferences(preferences: Preferences): void {
  local.write(KEY, JSON.stringify(preferences));
}
