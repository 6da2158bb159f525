/** This browser's record against the rivals, and so its place on the ladder. */

import type { Level } from "@/platform/protocol";
import { saved } from "@/platform/saved";
import { catalog } from "@/platform/site";

export const { ladder: RIVALS } = catalog;

export const recordAgainst = (level: Level) => saved().ladder?.[level] ?? { played: 0, won: 0 };

/** How many rivals are beaten, counted from the lowest. */
export function rungsClimbed() {
  const next = RIVALS.findIndex(({ level }) => !recordAgainst(level).won);
  return next < 0 ? RIVALS.length : next;
}

/** The first that is not beaten, or else the last. */
export const nextRival = () => RIVALS[Math.min(rungsClimbed(), RIVALS.length - 1)];
