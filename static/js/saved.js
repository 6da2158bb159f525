/** What this browser remembers. Where storage is refused, it lasts until the page is closed. */

import { site } from "./site.js";

/**
 * A seat's `rival` is the rung of the ladder that its room was made for, and `counted` the last
 * round there that went into `ladder`. Only the seat at a kept table has a `title`. A `removed`
 * seat is not listed on the home screen, and a `carried` one may be another server's.
 * `rules` are by game, for games against the computer, and `lastRules` for rooms with people.
 * `leaving` are rooms that have not yet heard of it.
 * @typedef {{code: string, token: string, at: number, onePhone?: boolean, solo?: boolean,
 *   tv?: boolean, muted?: string[], rival?: string, counted?: number, removed?: boolean,
 *   carried?: boolean, title?: string}} SavedSeat
 * @typedef {{name?: string, animal?: string, language?: string, quiet?: boolean,
 *   large?: boolean, latinCards?: boolean, game?: string,
 *   bots?: number, level?: string, pace?: string, rules?: Record<string, Options>,
 *   ladder?: Record<string, {played: number, won: number}>, lesson?: boolean,
 *   lastRules?: Record<string, Options>, seats?: SavedSeat[], password?: string,
 *   leaving?: {code: string, token: string, forget?: boolean}[]}} Saved
 */

const ROOT_KEY = "takkart";
/** Servers under different paths of one domain have the same storage, so each takes its own key. */
const KEY = ROOT_KEY + site.root;

/** @type {Saved | null} */
let unsaved = null;

/** @param {string} key @returns {Saved | null} */
const read = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/** Earlier releases used the root's key under every path. It stays, for the other servers. */
function carriedOver() {
  const all = read(ROOT_KEY);
  return { ...all, seats: all?.seats?.map((seat) => ({ ...seat, removed: false, carried: true })) };
}

/** Read afresh each time, because another tab may have written. @returns {Saved} */
export function saved() {
  try {
    return unsaved ?? read(KEY) ?? carriedOver();
  } catch {
    return {};
  }
}

/** @param {Saved} changes */
export function save(changes) {
  const all = { ...saved(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
    unsaved = null;
  } catch {
    unsaved = all;
  }
}
