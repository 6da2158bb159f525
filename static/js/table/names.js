/** A long name gets smaller before it is cut. Its width is estimated, so nothing is measured. */

import { h } from "../dom.js";
import { clamp } from "./boxes.js";

/** The width of a bold letter, in ems. */
export const LETTER = 0.62;
const SMALLEST = 0.58;

/** @param {string} name @param {number} room In ems. */
export function nameIn(name, room) {
  const squeeze = clamp(SMALLEST, room / (LETTER * name.length), 1).toFixed(2);
  return h("bdi.squeezed", { style: { squeeze } }, name);
}
