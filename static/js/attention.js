/** Reaching a player who is not looking: sound, vibration, the tab's title, a screen kept awake. */

import { playTune } from "./sound.js";
import { t } from "./words.js";

let wasAsked = false;
let wantAwake = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/** @param {boolean} playing @param {boolean} asked @param {GameEvent[]} events */
export function callAttention(playing, asked, events) {
  const newlyAsked = asked && !wasAsked;
  wasAsked = asked;
  document.title = t(asked ? "app.your_turn" : "app.name");
  playTune([...events.map(({ type }) => type), newlyAsked ? "turn" : ""]);
  if (newlyAsked && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(60);
  wantAwake = playing;
  keepAwake();
}

/** There is no wake lock on plain HTTP, and a browser drops it whenever the page is hidden. */
function keepAwake() {
  if (wantAwake && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

document.addEventListener("visibilitychange", keepAwake);
