/** Short tunes, synthesised so that there is nothing to download. */

import { audio } from "./audio.js";
import { saved } from "./saved.js";

/**
 * Pitches in hertz, and the seconds from one to the next.
 * @type {Record<string, [number[], number]>}
 */
const TUNES = {
  turn: [[659, 880], 0.1],
  dealt: [[262, 330, 392, 523], 0.05],
  played: [[330], 0.04],
  claimed: [[233, 247], 0.06],
  drew: [[220], 0.04],
  skipped: [[392, 262], 0.07],
  reversed: [[392, 523, 392], 0.05],
  flipped: [[784, 587, 392, 587, 784], 0.06],
  uno: [[784, 988, 1319], 0.07],
  caught: [[311, 233, 156], 0.09],
  challenged: [[440, 415, 440], 0.08],
  said: [[1047], 0.04],
  joined: [[523, 784], 0.07],
  round_over: [[523, 659, 784, 1047, 784, 1047], 0.11],
};

/** Plays the last of these that has a tune. @param {string[]} names */
export function playTune(names) {
  const name = names.filter((name) => name in TUNES).pop();
  if (!name || audio?.state !== "running" || saved().quiet) return;
  const [pitches, beat] = TUNES[name];
  for (const [index, frequency] of pitches.entries()) {
    const at = audio.currentTime + index * beat;
    const voice = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.16, at).exponentialRampToValueAtTime(0.001, at + beat * 2.5);
    voice.connect(volume).connect(audio.destination);
    voice.start(at);
    voice.stop(at + beat * 2.5);
  }
}
