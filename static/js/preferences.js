/** How this phone likes its table. Every card drawn asks, so they are read from storage only once. */

import { save, saved } from "./saved.js";

/** @typedef {Pick<import("./saved.js").Saved, "quiet" | "large" | "latinCards">} Preferences */

/** @type {Preferences | undefined} */
let known;

export const preferences = () => (known ??= saved());

/** @param {Preferences} changes */
export function prefer(changes) {
  save(changes);
  known = saved();
}
