/** A player's picture: their animal, or else the first letter of their name. */

import { h, use } from "../dom.js";
import { animalOf } from "../names.js";

/** @param {string} name */
export function avatar(name) {
  const animal = animalOf(name);
  const hue = [...name].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 7) % 360;
  const initial = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0].toUpperCase();
  return h(
    "span.avatar",
    { "aria-hidden": true, style: { hue }, "data-initial": !animal && (initial ?? "?") },
    animal && h("svg", { viewBox: "0 0 40 40" }, use(animal)),
  );
}
