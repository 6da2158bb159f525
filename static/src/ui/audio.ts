/** The page's audio context, which a tap on any screen may start. */

import { saved } from "@/platform/saved";

export let audio: AudioContext | undefined;

/** Browsers allow sound only after a tap or a key. */
export function unlockSound() {
  const Context = window.AudioContext ?? Reflect.get(window, "webkitAudioContext");
  if (saved().quiet || !Context) return;
  audio ??= new Context();
  if (audio.state !== "running") audio.resume();
}
