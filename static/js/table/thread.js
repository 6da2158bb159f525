/** At a crowded table, an arrowed line from seat to seat shows the order of play. */

import { h, use } from "../dom.js";
import { placeOf } from "./felt.js";
import { nextSeat } from "./seats.js";

/** A point of the line, and whether the line runs up and down there. @typedef {import("./boxes.js").Point & {isUpright: boolean}} Knot */

/** A curve between two seats that keeps to the edge of the felt, and its arrowhead. @param {Knot} from @param {Knot} to */
function curve(from, to) {
  const pull = from.isUpright === to.isUpright ? 0.33 : 0.72;
  /** @param {Knot} at @param {Knot} other */
  const handle = ({ x, y, isUpright }, other) =>
    isUpright ? { x, y: y + (other.y - y) * pull } : { x: x + (other.x - x) * pull, y };
  const [one, two] = [handle(from, to), handle(to, from)];
  const half = (/** @type {"x" | "y"} */ axis) =>
    (from[axis] + 3 * one[axis] + 3 * two[axis] + to[axis]) / 8;
  const angle = Math.atan2(to.y + two.y - one.y - from.y, to.x + two.x - one.x - from.x);
  return {
    d: `M${from.x} ${from.y}C${one.x} ${one.y} ${two.x} ${two.y} ${to.x} ${to.y}`,
    head: `translate(${half("x")} ${half("y")}) rotate(${(angle * 180) / Math.PI})`,
  };
}

/** @param {import("./felt.js").Scene} scene */
export function thread(scene) {
  const { table, plan } = scene;
  const count = table.seats.length;
  const after = (/** @type {number} */ seat) => (seat + table.direction + count) % count;
  const point = (/** @type {number} */ seat) => {
    const { x, y, w, h, edge } = placeOf(scene, seat);
    const isUpright = edge === "left" || edge === "right";
    return { x: x + w / 2, y: y + (edge === "bottom" ? plan.face / 2 : h / 2), isUpright };
  };
  /** The seats that the turn passes on its way to the next player. @type {number[]} */
  const lit = [];
  const next = nextSeat(table);
  for (let seat = table.turn; seat !== null && seat !== next; seat = after(seat)) lit.push(seat);
  const size = plan.face / 36;
  return h(
    "svg.thread",
    { "aria-hidden": true, width: plan.w, height: plan.h, style: { size } },
    table.seats.map((_, seat) => {
      const { d, head } = curve(point(seat), point(after(seat)));
      const isLit = lit.includes(seat);
      return h(
        "g",
        { "data-lit": isLit },
        h("path.thread-edge", { d }),
        h("path", { d }),
        use("head", { transform: `${head} scale(${size * (isLit ? 1.4 : 1.1)})` }),
      );
    }),
  );
}
