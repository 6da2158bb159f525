/** Turns spoken aloud, for large view. Everybody near can hear, so nothing about a hand is said. */

import { preferences } from "./preferences";
import { language } from "./words";

export function sayAloud(text: string) {
  const { large, quiet } = preferences();
  const speech = window.speechSynthesis;
  if (!large || quiet || !speech) return;
  // A voice that is not on the phone would send the players' names to its maker.
  const voice = speech
    .getVoices()
    .find(({ lang, localService }) => localService && lang.startsWith(language().slice(0, 2)));
  if (!voice) return;
  speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
