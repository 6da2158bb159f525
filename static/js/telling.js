/** Events in words, for the log, the curtain, the replay and screen readers. */

import { bdi } from "./dom.js";
import { colorName, faceName } from "./faces.js";
import { gamePage } from "./games/index.js";
import { allOf, hasWords, t, words } from "./words.js";

/** What a player calls on one card. @param {string} game */
export const callOf = (game) => t(gamePage(game).call);

/**
 * Any event, for words that take whichever of its fields they need.
 * @typedef {{type: string} & Partial<
 *   Omit<EventOf<"drew">, "type" | "why"> & Omit<EventOf<"challenged">, "type"> &
 *   Omit<EventOf<"said">, "type"> & {why: string, option: string, side: string, color: string, seats: number[]}
 * >} Told
 */

/** The events that are told in more than one way. @param {Told} event */
function variant({ type, why, count, cards, color, guilty, face, side, option }) {
  switch (type) {
    case "drew":
      return count ? (cards?.length ? "open" : why) : "nothing";
    case "played":
    case "claimed":
    case "owes":
      return color && !face?.startsWith(color) ? "color" : undefined;
    case "challenged":
      return `${guilty ? "guilty" : "innocent"}${face ? "_face" : ""}`;
    case "rule":
      return option;
    case "flipped":
      return side;
    case "believed":
    case "round_over":
      return why;
    default:
      return undefined;
  }
}

/**
 * Nothing, for an event from a newer server.
 * @param {Told} event @param {string[]} names The name at each seat. @param {string} game
 */
export function tell(event, names, game) {
  const key = [`event.${event.type}.${variant(event)}`, `event.${event.type}`].find(hasWords);
  if (!key) return null;
  const nameAt = (/** @type {number | undefined} */ seat) => bdi(names[seat ?? -1] ?? "");
  return words(key, {
    name: event.name ? bdi(event.name) : nameAt(event.seat),
    names: allOf(event.seats?.map(nameAt) ?? []),
    target: nameAt(event.target),
    face: event.face && faceName(event.face),
    cards: allOf(event.cards?.map(faceName) ?? []),
    color: event.color && colorName(event.color),
    count: event.count ?? event.seats?.length ?? event.cards?.length,
    text: bdi(event.text ?? event.reaction ?? ""),
    call: callOf(game),
  });
}
