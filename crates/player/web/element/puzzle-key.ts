/**
 * Builds the key under which a picture's games are saved, from the picture's URL and the options that affect the game.
 *
 * The key does not depend on the cut, so a saved game survives a change to the cutter. Keys are stored in players'
 * browsers, so the same attributes must always produce the same key.
 */

/**
 * The options that have a fixed position in the saved game's key, whether or not they are set. Any newer option is
 * appended as `name=value`, and only when it is set.
 */
const POSITIONAL = "pieces grid seed cells tabs tab-size jitter rotation snap layout max-size mode fit".split(" ");

export function puzzleKey(src: string, mask: string | undefined, options: ReadonlyMap<string, string>): string {
  const later = [...options].filter(([name]) => name !== "invert" && !POSITIONAL.includes(name));
  const named = later.map(([name, value]) => `${name}=${value}`).toSorted();
  return [src, mask, options.has("invert"), ...POSITIONAL.map((name) => options.get(name)), ...named].join();
}
