/** The top of the discard pile, as far as this page saw it grow. */

import type { GameEvent, Table } from "@/platform/protocol";
import type { Point } from "@/ui/boxes";

/**
 * `from` is the seat that played it, or a point on the felt. It has none if the play was not seen.
 */
export interface Discard {
  face: string;
  color?: string | null;
  masked?: boolean;
  key: number;
  from?: number | Point;
}

const SHOWN_UNDER = 2;

export const nextKey = (discards: readonly Discard[]) =>
  (discards[discards.length - 1]?.key ?? 0) + 1;

export function stackDiscards(
  discards: readonly Discard[],
  { top, color, masked }: Pick<Table, "top" | "color" | "masked">,
  events: readonly GameEvent[],
): Discard[] {
  let from: number | undefined;
  let isNew = discards[discards.length - 1]?.face !== top;
  let keepsUnder = true;
  for (const event of events) {
    if (event.type === "played") from = event.seat;
    isNew ||= event.type === "played" || event.type === "stood";
    keepsUnder &&= !["dealt", "flipped", "took_back"].includes(event.type);
  }
  const under = isNew ? discards : discards.slice(0, -1);
  const key = nextKey(discards) - Number(!isNew);
  return [
    ...(keepsUnder ? under.slice(-SHOWN_UNDER) : []),
    { face: top, color, masked, key, from },
  ];
}
