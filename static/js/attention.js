/** Reaching a player who is not looking: sound, vibration, the tab's title, a screen kept awake. */

import { keepAwake } from "./awake.js";
import { playTune } from "./sound.js";
import { t } from "./words.js";

let wasAsked = false;

/** @param {boolean} playing @param {boolean} asked @param {GameEvent[]} events */
export function callAttention(playing, asked, events) {
  const newlyAsked = asked && !wasAsked;
  wasAsked = asked;
  document.title = t(asked ? "app.your_turn" : "app.name");
  playTune([...events.map(({ type }) => type), newlyAsked ? "turn" : ""]);
  if (newlyAsked && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(60);
  keepAwake(playing);
}
