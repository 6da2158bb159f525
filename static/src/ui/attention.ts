/** Reaching a player who is not looking: sound, vibration, the tab's title, a screen kept awake. */

import { keepAwake } from "@/platform/awake";
import { t } from "@/platform/words";
import { playTune } from "./sound";

/** Seconds, so that the tune for a turn does not mix with that of the card before it. */
const AFTER_THE_CARD = 0.3;

let wasAsked = false;

/** @param title A kept table's. */
export function callAttention(playing: boolean, asked: boolean, title?: string | null) {
  const newlyAsked = asked && !wasAsked;
  wasAsked = asked;
  document.title = asked ? t("app.your_turn") : (title ?? t("app.name"));
  if (newlyAsked) playTune("turn", AFTER_THE_CARD);
  if (newlyAsked && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(60);
  keepAwake(playing);
}
