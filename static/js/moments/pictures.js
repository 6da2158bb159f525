/** The pieces that moments are drawn with. Sizes follow the tray's radius. */

import { h, icon, use } from "../dom.js";
import { flyThrough } from "../motion.js";
import { card, cardBack, sign } from "../parts/card.js";
import { pixels } from "../table/boxes.js";
import { placeOf } from "../table/felt.js";

/**
 * @typedef {import("../dom.js").Content} Content
 * @typedef {import("../table/boxes.js").Point} Point
 * @typedef {import("../table/felt.js").Scene} Scene
 */

const MOST_FLYING = 6;

/** Centres a picture on a point. @param {string} kind @param {Point} point @param {Content[]} content */
export const spot = (kind, { x, y }, ...content) =>
  h(`div.spot.${kind}`, { style: pixels({ x, y }) }, h("div", null, content));

/** @param {Scene} scene @param {number} seat */
export const faceOf = (scene, seat) => placeOf(scene, seat).portrait;

/** On the tray, above the top card's sign. @param {Scene} scene @returns {Point} */
export const headline = ({ plan: { tray } }) => ({ x: tray.x, y: tray.y - tray.radius * 0.6 });

/** @param {Point} point @param {string} picture @param {"bad" | "good" | "plain"} tone */
export const stamp = (point, picture, tone) =>
  spot("stamp", point, h("span", { "data-tone": tone }, icon(picture)));

/** A smaller stamp, over a player's face. @param {Scene} scene @param {number} seat @param {string} picture @param {"bad" | "good" | "plain"} tone */
export const stampOn = (scene, seat, picture, tone) =>
  spot("stamp.on-seat", faceOf(scene, seat), h("span", { "data-tone": tone }, icon(picture)));

/** @param {Point} point @param {string} text @param {"bad" | "good" | "plain"} tone @param {string} [picture] */
export const ribbon = (point, text, tone, picture) =>
  spot(
    "ribbon",
    point,
    h("p.cartouche", { dir: "auto", "data-tone": tone }, picture && icon(picture), text),
  );

/** A sign such as "+4", as large as the tray allows. @param {Point} point @param {string} text */
export const bigSign = (point, text) =>
  spot(
    "big-sign",
    point,
    h(
      "svg",
      { viewBox: "-20 -12 40 24" },
      ["shadow", "edge", "rim", "fill"].map((layer) => h(`g.sign-${layer}`, null, sign(text, 1))),
    ),
  );

/** A shape that grows out from a point. @param {Point} point @param {string} shape @param {string} [color] */
export const burst = (point, shape, color) =>
  spot("burst", point, h("svg", { viewBox: "-13 -13 26 26", "data-color": color }, use(shape)));

/** @param {Scene} scene */
export const rays = ({ plan: { tray, w, h: high } }) =>
  h(
    "div.rays.spot",
    { style: pixels({ x: tray.x, y: tray.y, reach: Math.hypot(w, high) * 0.6 }) },
    h(
      "svg",
      { viewBox: "-2 -2 4 4" },
      h("circle", { r: 1, pathLength: 32, "stroke-dasharray": 1, "stroke-width": 2 }),
    ),
  );

/**
 * Cards that fly one after another along a bow. Held still, they lie spread along it.
 * @param {Point} from @param {Point} to @param {number | string[]} cards A count of backs, or faces.
 * @param {number} ms
 */
export function flying(from, to, cards, ms, wait = 0) {
  const faces = Array.isArray(cards) ? cards.slice(-MOST_FLYING) : null;
  const count = faces?.length ?? Math.min(Number(cards), MOST_FLYING);
  const duration = Math.min(ms, Math.max(450, ms * 0.65));
  return Array.from({ length: count }, (_, index) => {
    const along = (count - index) / (count + 1);
    const bow = 0.9 * along * (1 - along);
    const via = {
      x: from.x + (to.x - from.x) * along - (to.y - from.y) * bow,
      y: from.y + (to.y - from.y) * along + (to.x - from.x) * bow,
    };
    const delay = wait + (count > 1 ? ((ms - duration) * index) / (count - 1) : 0);
    return h(
      "div.spot.flying",
      {
        style: { ...pixels(via), lean: 50 - 100 * along },
        mount: flyThrough(from, via, to, duration, delay),
      },
      h("div", null, faces ? card(faces[index]) : cardBack()),
    );
  });
}
