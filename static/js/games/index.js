/** What the page knows of each game beyond the catalog. Only this folder names a game. */

import { classic } from "./classic.js";
import { flip } from "./flip.js";
import { haft } from "./haft.js";
import { liars } from "./liars.js";
import { nomercy } from "./nomercy.js";

/**
 * `cards` are faces with spaces between them, `dark` draws wilds in the dark side's colours, and
 * `text` is the key of some words, after `guide.`.
 * @typedef {{carpet: string, night: string}} Carpet
 * @typedef {{cards: string, text: string, dark?: boolean}} SpecialCards
 * @typedef {{cards: string, points?: number, dark?: boolean}} CardPoints Else each card's number.
 *
 * @typedef {object} Guide
 * @property {string} match The words for which cards fit.
 * @property {{top: string, fit: string, others: string}} example
 * @property {SpecialCards[]} cards
 * @property {string} [challenge] The words for what a challenge costs.
 * @property {string} catching The words for how long a player can be caught.
 * @property {CardPoints[]} points
 * @property {string[]} tips Those that it shares with other games.
 *
 * @typedef {object} GamePage
 * @property {string[]} emblem
 * @property {Carpet} carpet
 * @property {Record<string, Carpet>} [sides] A carpet for a value of `table.side`.
 * @property {string} call The key of the words that a player calls on one card.
 * @property {number} matchTarget The points to which a long game is offered.
 * @property {(rules: Options) => Guide} guide
 */

export const DEFAULT_GAME = "classic";

/** @type {Record<string, GamePage>} */
const PAGES = { classic, flip, liars, haft, nomercy };

/** A game with no file here looks like Classic. @param {string | undefined} id */
export const gamePage = (id) => PAGES[id ?? DEFAULT_GAME] ?? classic;

/**
 * The `style` of a game's screen.
 * @param {string | undefined} id @param {string | null} [side]
 */
export function carpetOf(id, side) {
  const { carpet, sides } = gamePage(id);
  return sides?.[side ?? ""] ?? carpet;
}
