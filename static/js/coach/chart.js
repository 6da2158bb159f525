/** A line through a round, from the deal to the end. It runs left to right in every language. */

import { h, use } from "../dom.js";
import { t } from "../words.js";

/**
 * `mark` is a fall at one of the values: from what it could have been, with words for the fall and
 * for its place. `dots` are the places of other falls.
 * @typedef {{at: number, from: number, label: string, place: string}} Mark
 * @typedef {{values: number[], ticks: number[], top: number, format: (value: number) => string,
 *   told: string, end: string, mark?: Mark, dots?: number[]}} Line
 */

const [WIDTH, HEIGHT] = [320, 134];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 312, 14, 110];
/** About the width of a letter, for keeping labels apart. */
const LETTER = 7;

/**
 * @param {string} selector @param {string} text @param {number} x @param {number} y
 * @param {"left" | "middle" | "right"} side The side of the text that lies at `x`.
 */
function label(selector, text, x, y, side) {
  const isFirst = (side === "left") === (document.documentElement.dir !== "rtl");
  const anchor = side === "middle" ? side : isFirst ? "start" : "end";
  return h(selector, { x, y, "text-anchor": anchor }, text);
}

/** @param {Line} line */
export function chart({ values, ticks, top, format, told, end, mark, dots = [] }) {
  const x = (/** @type {number} */ at) =>
    LEFT + ((RIGHT - LEFT) * at) / Math.max(1, values.length - 1);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const points = values.map((value, at) => [x(at), y(value)]);
  // The line rises to what the better move was worth just before it falls to the one made.
  if (mark) points.splice(mark.at, 0, [x(mark.at - 0.5), y(mark.from)]);
  const path = `M${points.join("L")}`;
  const [starX, starY] = mark ? points[mark.at] : [];
  const half = ((mark?.place.length ?? 0) * LETTER) / 2;
  const placeX = Math.max(LEFT + half, Math.min(starX, RIGHT - half));
  const isFree = (/** @type {number} */ edge, /** @type {string} */ text) =>
    !mark || Math.abs(placeX - edge) > half + text.length * LETTER + 4;
  const isLate = starX > WIDTH * 0.62;
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": told },
    ticks.map((tick) => [
      h("path.grid", { d: `M${LEFT} ${y(tick)}H${RIGHT}` }),
      label("text", format(tick), LEFT - 6, y(tick) + 4, "right"),
    ]),
    h("path.area", { d: `${path}V${BOTTOM}H${LEFT}z` }),
    h("path.curve", { d: path }),
    dots.map((at) => h("circle.other", { cx: x(at), cy: y(values[at]), r: 3.5 })),
    isFree(LEFT, t("review.deal")) && label("text", t("review.deal"), LEFT, HEIGHT - 5, "left"),
    isFree(RIGHT, end) && label("text", end, RIGHT, HEIGHT - 5, "right"),
    mark && [
      h("path.plumb", { d: `M${starX} ${starY}V${BOTTOM + 4}` }),
      h("path.fall", { d: `M${points.slice(mark.at, mark.at + 2).join("L")}` }),
      h("circle", { cx: x(mark.at), cy: y(values[mark.at]), r: 4.5 }),
      use("yellow", { class: "star", transform: `translate(${starX} ${starY}) scale(0.95)` }),
      label("text.loss", mark.label, starX + (isLate ? -16 : 16), starY, isLate ? "right" : "left"),
      label("text.place", mark.place, placeX, HEIGHT - 5, "middle"),
    ],
  );
}
