/** The top of the discard pile, as far as this page saw it grow. */

/**
 * `from` is the seat that played it, or a point on the felt. It has none if the play was not seen.
 * @typedef {{face: string, color?: string | null, masked?: boolean, key: number,
 *   from?: number | import("./boxes.js").Point}} Discard
 */

const SHOWN_UNDER = 2;

/** @param {Discard[]} discards */
export const nextKey = (discards) => (discards[discards.length - 1]?.key ?? 0) + 1;

/**
 * @param {Discard[]} discards @param {Pick<Table, "top" | "color" | "masked">} table
 * @param {GameEvent[]} events @returns {Discard[]}
 */
export function stackDiscards(discards, { top, color, masked }, events) {
  let from;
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
