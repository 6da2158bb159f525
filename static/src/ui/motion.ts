/** Things in flight. The page is already in its new state, so no motion ever delays a tap. */

import type { Point } from "./boxes";

const EASING = "cubic-bezier(.2,.7,.3,1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function animate(element: Element | null, frames: Keyframe[], timing: KeyframeAnimationOptions) {
  if (!stillness.matches && !document.hidden) element?.animate(frames, timing);
}

const shift = (to: Point, from: Point) => `translate(${to.x - from.x}px,${to.y - from.y}px)`;

/**
 * A `mount` for an element that lies at `at`, and is to be seen coming from `from`.
 * @param size Its size at the start, from 0 to 1.
 */
export const arriveFrom =
  (from: Point, at: Point, size: number, delay = 0) =>
  (element: Element) => {
    const frames = [
      { transform: `${shift(from, at)} scale(${size})`, opacity: delay ? 0 : 1 },
      { opacity: 1, offset: 0.05 },
      { transform: "none" },
    ];
    animate(element, frames, { duration: 240, delay, easing: EASING, fill: "backwards" });
  };

/**
 * A `mount` for an element that goes from one point to another and is gone. It lies at `via`,
 * where it stays if the player has asked for less motion.
 */
export const flyThrough =
  (from: Point, via: Point, to: Point, duration: number, delay: number) => (element: Element) => {
    const frames = [
      { transform: `${shift(from, via)} rotate(-25deg)`, opacity: 0 },
      { opacity: 1, offset: 0.08 },
      { transform: "scale(1.1)", offset: 0.5 },
      { opacity: 1, offset: 0.9 },
      { transform: `${shift(to, via)} rotate(30deg) scale(.55)`, opacity: 0 },
    ];
    animate(element, frames, { duration, delay, easing: "ease-in-out", fill: "both" });
  };

/** @param element Its first child shakes, so that it keeps its own transform. */
export function shake(element: Element | null) {
  const frames = [0, -7, 7, -5, 3, 0].map((x) => ({
    transform: `translateX(${x}px) rotate(${x / 2}deg)`,
  }));
  animate(element?.firstElementChild ?? null, frames, { duration: 320 });
}
