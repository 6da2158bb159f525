/** The tray and what lies on it: the discards, the colour, the direction and what is owed. */

import { h } from "../dom.js";
import { colorName, faceName } from "../faces.js";
import { arriveFrom } from "../motion.js";
import { card, claimedCard, colorMark } from "../parts/card.js";
import { brassTray, trayArrows } from "../parts/tray.js";
import { number, t } from "../words.js";
import { pixels, placed } from "./boxes.js";
import { countdown } from "./clocks.js";
import { placeOf } from "./felt.js";
import { ruleMarks } from "./marks.js";

/** @typedef {import("./felt.js").Scene} Scene */

const LEANS = [-7, 4, -4, 7, -2, 5];

/** @param {string | null} color */
const colorMarker = (color) =>
  h("span.color-marker", { "data-color": color }, color && [colorMark(color), colorName(color)]);

/** @param {Scene} scene */
function discardPile(scene) {
  const { table, discards, plan, isLarge } = scene;
  const { top, masked, claim, side } = table;
  /** @param {import("./discards.js").Discard["from"]} from */
  const arrival = (from) => {
    if (from === undefined) return undefined;
    const isSeat = typeof from === "number";
    return arriveFrom(
      isSeat ? placeOf(scene, from).portrait : from,
      plan.tray,
      isSeat ? 0.35 : 0.7,
    );
  };
  const label = claim
    ? t("pile.claim", { face: faceName(claim.face) })
    : t(masked ? "pile.masked" : "pile.top", { face: faceName(top) });
  return h(
    "div.discards",
    { role: "img", "aria-label": label, "data-face": top, "data-color": table.color },
    (isLarge ? discards.slice(-1) : discards).map(({ face, color, masked, key, from }) =>
      h(
        "span",
        { key, style: { lean: isLarge ? 0 : LEANS[key % LEANS.length] }, mount: arrival(from) },
        masked
          ? claimedCard(face, color)
          : card(face, { color, dark: side === "dark", tile: isLarge }),
      ),
    ),
    claim && h("span.claim", { mount: arrival(claim.seat) }, claimedCard(claim.face, claim.color)),
  );
}

/** @param {Scene} scene */
export function centerpiece(scene) {
  const { table, plan, isLarge } = scene;
  const { x, y, radius, stretch } = plan.tray;
  const box = { x: x - radius - stretch, y: y - radius, w: 2 * (radius + stretch), h: 2 * radius };
  const direction = t(table.direction > 0 ? "pile.clockwise" : "pile.anticlockwise");
  return [
    h(
      "div.tray-place.box",
      { style: placed(box) },
      brassTray({ radius, stretch, color: table.color, isPlain: isLarge }),
      trayArrows(radius, stretch, {
        role: "img",
        "aria-label": direction,
        style: { direction: table.direction },
      }),
    ),
    h(
      "div.on-tray.spot",
      { style: pixels({ x, y }) },
      discardPile(scene),
      colorMarker(table.color),
      (table.owed > 0 || table.owed_color) &&
        h(
          "bdo.owed",
          { key: table.owed, dir: "ltr" },
          "+",
          table.owed_color ? colorMark(table.owed_color) : number(table.owed),
        ),
      table.marks && h("span.table-marks", null, ruleMarks(table.marks)),
      countdown(table, scene.heardAt),
    ),
  ];
}
