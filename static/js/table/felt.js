/** The part of the table that everybody sees alike: the tray, the seats and the moment on show. */

import { h } from "../dom.js";
import { middle, placed } from "./boxes.js";
import { centerpiece } from "./centerpiece.js";
import { pilePlace } from "./seating.js";
import { seats } from "./seats.js";
import { thread } from "./thread.js";

/** @typedef {import("../dom.js").Content} Content */

/**
 * What the felt shows, of a round in play or of a replay. `bottom` is the seat at the bottom.
 * `heardAt` is when `table` came, which its clocks count from.
 * @typedef {object} Scene
 * @property {Table} table
 * @property {import("./seating.js").Plan} plan
 * @property {string} game
 * @property {string[]} names
 * @property {string[]} avatars
 * @property {number} bottom
 * @property {number | null} mine
 * @property {boolean} isMineAlone Nobody else plays on this phone, so the seat is called "You".
 * @property {boolean} hasButtons
 * @property {boolean} hasScores
 * @property {boolean} hasCalls
 * @property {boolean} isLarge
 * @property {number} heardAt
 * @property {import("./discards.js").Discard[]} discards
 * @property {import("../moments/queue.js").Moment | null} moment
 * @property {(seat: number) => {picture: string, word: string} | null} presence
 * @property {(seat: number) => Content} seatButton Takes the place of the seat's name.
 * @property {(seat: number) => void} [showCards]
 */

/** @param {Scene} scene @param {number} seat */
export const placeOf = ({ plan: { places }, bottom }, seat) =>
  places[(seat - bottom + places.length) % places.length];

/** @param {Scene} scene */
export const pilePoint = ({ plan, hasButtons }) => middle(pilePlace(plan, hasButtons));

/** @param {Scene} scene @param {import("./boxes.js").Box} box @param {Content[]} controls */
export function felt(scene, box, ...controls) {
  const { moment, plan } = scene;
  const layer = (/** @type {string} */ name, /** @type {Content} */ content) =>
    moment &&
    content &&
    h(
      `div.${name}`,
      {
        key: moment.key,
        "aria-hidden": true,
        "data-moment": moment.kind,
        style: { ms: `${moment.ms}ms` },
      },
      content,
    );
  return h(
    "div.felt.box",
    {
      "data-showing": moment?.kind,
      "data-covers-tray": moment?.coversTray,
      style: placed(box, { radius: plan.tray.radius, face: plan.face, font: plan.font }),
    },
    layer("behind-tray", moment?.backdrop?.(scene)),
    plan.isCrowded && scene.hasButtons && !scene.isLarge && thread(scene),
    centerpiece(scene),
    seats(scene),
    controls,
    layer("moment", moment && [moment.picture?.(scene)]),
  );
}
