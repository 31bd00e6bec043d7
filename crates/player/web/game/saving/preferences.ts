/** What a player has chosen for every puzzle of a site. Without storage, it lasts as long as the page. */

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
