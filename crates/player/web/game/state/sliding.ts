/** Animates regions sliding back after a move is refused. The game is already rolled back; only the painting lags. */

import { prefersReducedMotion } from "../dom.ts";
import { IDENTITY, centreOf, transformed } from "../geometry.ts";
import type { MovingRegions, RegionChanges, Store } from "./store.ts";

const DURATION_MS = 220;

/** The most regions that are animated sliding back. If more have changed, they jump to their positions. */
const MAX_ANIMATED_REGIONS = 40;

export function slideBack(store: Store, { removed, added }: RegionChanges): void {
  if (prefersReducedMotion() || added.length > MAX_ANIMATED_REGIONS) return;
  const sliding = added.flatMap((region): MovingRegions[] => {
    const was = removed.find(({ pieces }) => pieces.includes(region.key));
    if (!was || was.transform === region.transform || !store.isShown(region) || store.isHeldByOther(region)) return [];
    const box = store.pieceBoxes[region.key]!;
    const [from, to] = [centreOf(transformed(box, was.matrix)), centreOf(transformed(box, region.matrix))];
    const timing = { startedAt: performance.now(), duration: DURATION_MS };
    return [{ regions: [region], from: [1, 0, 0, 1, from.x - to.x, from.y - to.y], to: IDENTITY, ...timing }];
  });
  store.set({ sliding });
  setTimeout(() => store.state.sliding === sliding && store.set({ sliding: [] }), DURATION_MS);
}
