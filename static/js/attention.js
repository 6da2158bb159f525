/** Reaching a player who is not looking: sound, vibration, the tab's title, a screen kept awake. */

import { keepAwake } from "./awake.js";
import { playTune } from "./sound.js";
import { t } from "./words.js";

/** Seconds, so that the tune for a turn does not mix with that of the card before it. */
const AFTER_THE_CARD = 0.3;

let wasAsked = false;

/** @param {boolean} playing @param {boolean} asked @param {string | null} [title] A kept table's. */
export function callAttention(playing, asked, title) {
  const newlyAsked = asked && !wasAsked;
  wasAsked = asked;
  document.title = asked ? t("app.your_turn") : (title ?? t("app.name"));
  if (newlyAsked) playTune("turn", AFTER_THE_CARD);
  if (newlyAsked && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(60);
  keepAwake(playing);
}
