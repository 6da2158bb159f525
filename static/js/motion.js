/** Cards in flight. The table is already in its new state, so no motion ever delays a tap. */

import { find, patch } from "./dom.js";
import { cardBack } from "./parts/card.js";

const FLIGHT = { duration: 220, easing: "cubic-bezier(.2,.7,.3,1)" };
const MOST_IN_FLIGHT = 6;

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element | null} element */
const placeOf = (element) => element?.getBoundingClientRect();

/** @param {number | undefined} seat */
const seatPlace = (seat) => placeOf(find(`[data-seat="${seat}"] .avatar`));

/** The transform that puts a box on another. @param {DOMRect} box @param {DOMRect} onto */
function shift(box, onto) {
  const x = onto.x + onto.width / 2 - box.x - box.width / 2;
  const y = onto.y + onto.height / 2 - box.y - box.height / 2;
  return `translate(${x}px,${y}px) scale(${Math.min(1.2, onto.height / box.height)})`;
}

/** @param {Element | null} element @param {DOMRect | undefined} from */
function flyIn(element, from, delay = 0) {
  const to = placeOf(element);
  if (!from || !to?.height) return;
  const frames = [{ transform: shift(to, from) }, { transform: "none" }];
  element?.animate(frames, { ...FLIGHT, delay, fill: "backwards" });
}

/** @param {DOMRect | undefined} from @param {DOMRect | undefined} to */
function flyBacks(from, to, count = 1) {
  if (!from || !to) return;
  for (let index = 0; index < Math.min(count, MOST_IN_FLIGHT); index++) {
    const ghost = document.createElement("div");
    find("#air")?.append(ghost);
    patch(ghost, cardBack());
    const box = ghost.getBoundingClientRect();
    const frames = [
      { transform: shift(box, from), opacity: 1 },
      { transform: shift(box, to), opacity: 0.8 },
    ];
    ghost.animate(frames, { ...FLIGHT, delay: index * 60 }).onfinish = () => ghost.remove();
  }
}

const heldCards = () => Array.from(document.querySelectorAll(".hand .card"));

/**
 * Draws the new state, and shows how the table got there.
 * @param {GameEvent[]} events @param {number | null} mySeat @param {() => void} draw
 */
export function animate(events, mySeat, draw) {
  if (!events.length || document.hidden || prefersStillness()) return draw();
  const before = new Map(heldCards().map((card) => [card, placeOf(card)]));
  draw();
  const played = [...before].find(([card]) => !card.isConnected)?.[1];
  const pile = placeOf(find(".draw-pile"));
  let source = pile;
  for (const { type, seat, target, count } of events) {
    if (type === "played" || type === "claimed") {
      const from = (seat === mySeat && played) || seatPlace(seat);
      flyIn(find(".discards > :last-child .card"), from);
    } else if (type === "drew" && seat !== mySeat) {
      flyBacks(pile, seatPlace(seat), count);
    } else if (type === "gave" || type === "swapped") {
      flyBacks(seatPlace(seat), seatPlace(target), type === "gave" ? 1 : 3);
      if (type === "swapped") flyBacks(seatPlace(target), seatPlace(seat), 3);
      source = seatPlace(seat === mySeat ? target : seat);
    } else if (type === "flipped") {
      const turn = ["perspective(900px) rotateY(90deg)", "perspective(900px) rotateY(0)"];
      find(".table")?.animate({ transform: turn }, { ...FLIGHT, duration: 450 });
      return;
    }
  }
  const gained = heldCards().filter((card) => !before.has(card));
  for (const [index, card] of gained.entries()) flyIn(card, source, Math.min(index, 10) * 45);
}
