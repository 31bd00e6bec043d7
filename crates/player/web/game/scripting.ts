/** The methods with which a page's script controls a puzzle. */

import type { Engine } from "#wasm";
import type { PuzzleControls } from "./api.ts";
import type { Flow } from "./flow.ts";
import type { Screen } from "./page/screen.ts";
import type { Picture } from "./paint/picture.ts";
import type { Relay } from "./seat.ts";

interface ScriptingDeps {
  flow: Flow;
  screen: Screen;
  picture: Picture;
  relay: Relay | undefined;
  /** Returns the game engine, updated with the clock's current time. */
  engine(): Engine;
  /** Returns the player's JavaScript source, to embed in an exported puzzle file. */
  script(): string;
  /** Called after a script has changed the game. */
  scripted(): void;
}

export function controlsFor({ flow, screen, picture, relay, engine, script, scripted }: ScriptingDeps): PuzzleControls {
  const refuseAtRelay = (method: string) => {
    if (relay) throw new Error(`${method}() cannot be used with the attribute table`);
  };
  return {
    restart() {
      if (relay?.isHost === false) throw new Error("only the host can start this table again");
      flow.replace((game) => game.restart(screen.aspect));
      scripted();
    },
    load(save) {
      refuseAtRelay("load");
      flow.replace((game) => game.load(String(save)));
      scripted();
    },
    solve() {
      refuseAtRelay("solve");
      flow.solve();
      scripted();
    },
    apply(move) {
      refuseAtRelay("apply");
      scripted();
      return flow.receive(typeof move === "string" ? JSON.parse(move) : move);
    },
    save: () => engine().save(),
    moves: () => engine().log(),
    toSvg(options) {
      const unplayed = options?.unplayed ? engine().unplayed() : undefined;
      try {
        const game = unplayed ?? engine();
        const { urls, boxes } = picture.forFile(game);
        return game.toSvg(urls, Uint32Array.from(boxes), script());
      } finally {
        unplayed?.free();
      }
    },
  };
}
