/**
 * The name under which a picture's games are saved: its address, and the options that shape the game.
 *
 * Such a key does not depend on the cut, so a game outlives a change to the cutter. Keys are in players' browsers, and
 * must stay the same for the same attributes.
 */

/** These have a fixed place in the key, set or not. Any later option is added by name, and only when it is set. */
const PLACED = "pieces grid seed cells tabs tab-size jitter rotation snap layout max-size mode fit".split(" ");

export function recipe(src: string, mask: string | undefined, options: ReadonlyMap<string, string>): string {
  const later = [...options].filter(([name]) => name !== "invert" && !PLACED.includes(name));
  const named = later.map(([name, value]) => `${name}=${value}`).toSorted();
  return [src, mask, options.has("invert"), ...PLACED.map((name) => options.get(name)), ...named].join();
}
