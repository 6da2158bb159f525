/** What this browser remembers. Where storage is refused, it lasts until the page is closed. */

/**
 * A seat's `rival` is the rung of the ladder that its room was made for, and `counted` the last
 * round there that went into `ladder`. `rules` are by game, for games against the computer,
 * and `lastRules` for rooms with people. `leaving` are rooms that have not yet heard of it.
 * Only the seat at a kept table has a `title`.
 * @typedef {{code: string, token: string, at: number, onePhone?: boolean, solo?: boolean,
 *   tv?: boolean, muted?: string[], rival?: string, counted?: number, removed?: boolean,
 *   title?: string}} SavedSeat
 * @typedef {{name?: string, animal?: string, language?: string, quiet?: boolean,
 *   large?: boolean, latinCards?: boolean, game?: string,
 *   bots?: number, level?: string, pace?: string, rules?: Record<string, Options>,
 *   ladder?: Record<string, {played: number, won: number}>, lesson?: boolean,
 *   lastRules?: Record<string, Options>, seats?: SavedSeat[], password?: string,
 *   leaving?: {code: string, token: string, forget?: boolean}[]}} Saved
 */

const KEY = "takkart";
const MOST_SEATS = 25;

/** @type {Saved | null} */
let unsaved = null;

/** Read afresh each time, because another tab may have written. @returns {Saved} */
export function saved() {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(KEY) ?? "") ?? {};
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

/** @param {string} code */
export const savedSeat = (code) => saved().seats?.find((seat) => seat.code === code);

/** @param {string} code */
const otherSeats = (code) => saved().seats?.filter((seat) => seat.code !== code) ?? [];

/** @param {Omit<SavedSeat, "at">} seat */
export function saveSeat(seat) {
  save({ seats: [{ ...seat, at: Date.now() }, ...otherSeats(seat.code)].slice(0, MOST_SEATS) });
}

/** Another tab may have taken a new seat in the room since. @param {string} code @param {string} token */
export function forgetSeat(code, token) {
  if (savedSeat(code)?.token === token) save({ seats: otherSeats(code) });
}
