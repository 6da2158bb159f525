/**
 * One gesture makes one move. Every tap and key press passes through here before any control sees
 * it, so no button needs a guard of its own.
 */

import type { Point } from "./boxes";

/** A second tap within this time may belong to the first. */
export const GESTURE_MS = 550;
/** How far a doubled tap can stray: on anything, and on a control that the first tap brought up. */
const NEAR = 30;
const NEAR_NEW = 60;
/** A thumb that is already on its way cannot stop within this time. */
const REACTION_MS = 300;

/** A button that is meant for quick repeated taps has `data-repeats`. */
const CONTROLS = "button, summary, a, [data-tap]";

let last: { control: Element; point: Point | null; at: number; present: Set<Element> } | null =
  null;
/** The controls as they lay before a change that the player did not ask for. */
let earlier: { at: number; controls: [Element, DOMRect][] } = { at: -Infinity, controls: [] };
let isKeyPress = false;

const allControls = () => Array.from(document.querySelectorAll(CONTROLS));

/** Call this just before the page changes by itself. */
export function noteControls() {
  const at = performance.now();
  if (at - earlier.at < REACTION_MS) return;
  earlier = { at, controls: allControls().map((one) => [one, one.getBoundingClientRect()]) };
}

function wasAimedAtAnother(control: Element, { x, y }: Point, at: number) {
  if (at < earlier.at || at - earlier.at > REACTION_MS) return false;
  const aimed = earlier.controls.filter(
    ([, { left, right, top, bottom }]) => left <= x && x <= right && top <= y && y <= bottom,
  );
  return aimed.length > 0 && !aimed.some(([other]) => other === control);
}

function repeatsLast(control: Element, point: Point | null, at: number) {
  if (!last || at - last.at > GESTURE_MS) return false;
  if (control === last.control) return !control.hasAttribute("data-repeats");
  if (!point || !last.point) return !point && !last.point;
  const strayed = Math.hypot(point.x - last.point.x, point.y - last.point.y);
  return strayed < (last.present.has(control) ? NEAR : NEAR_NEW);
}

/**
 * Says whether this is a new gesture, and remembers it if it is.
 * @param point Null for a key.
 */
export function startsGesture(control: Element, point: Point | null, at: number) {
  if (repeatsLast(control, point, at) || (point && wasAimedAtAnother(control, point, at))) {
    return false;
  }
  last = { control, point, at, present: new Set(allControls()) };
  earlier = { at: -Infinity, controls: [] };
  return true;
}

/** A screen reader's click has no place of its own. */
function pointOf({ detail, clientX, clientY }: MouseEvent, control: Element) {
  if (detail) return { x: clientX, y: clientY };
  const { x, y, width, height } = control.getBoundingClientRect();
  return isKeyPress ? null : { x: x + width / 2, y: y + height / 2 };
}

function ignore(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event: MouseEvent) {
  const control = (event.target as Element).closest(CONTROLS);
  if (control && !startsGesture(control, pointOf(event, control), event.timeStamp)) ignore(event);
  isKeyPress = false;
}

function onKey(event: KeyboardEvent) {
  const isTyping = event.key === " " && event.target instanceof HTMLInputElement;
  isKeyPress = (event.key === "Enter" || event.key === " ") && !isTyping;
  // Any other key shows that the player has moved on.
  if (!isKeyPress) last = null;
  else if (event.repeat) ignore(event);
}

export function guardGestures() {
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
