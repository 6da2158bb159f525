/** The coach's reasons, in words. */

import { bdi } from "../dom.js";
import { colorName, faceName, readFace, SUITS } from "../faces.js";
import { hasWords, words } from "../words.js";

/**
 * Nothing, for a reason from a newer server.
 * @param {{why: string, blanks: import("../generated/protocol.js").Blanks}} reason
 * @param {string[]} names By seat. @param {string} top The top card, which shows the kind of deck.
 */
export function reasonInWords({ why, blanks: { seat, count, color, face } }, names, top) {
  const hasSuits = SUITS.includes(readFace(top).color);
  const key = [hasSuits ? `why.${why}.suit` : "", `why.${why}`].find(hasWords);
  return (
    key &&
    words(key, {
      name: bdi(names[seat ?? 0]),
      count,
      color: color && colorName(color),
      face: face && faceName(face),
    })
  );
}

/**
 * A move's own key of words: `play`, `play.color` or `play.claim` for a play, and else its verb.
 * @param {{do: string, face?: string, color?: string | null, claim?: string | null}} move
 */
export function wordingOf({ do: verb, face, color, claim }) {
  if (verb !== "play") return verb;
  if (claim && claim !== face?.replace("*", "")) return "play.claim";
  return color ? "play.color" : verb;
}
