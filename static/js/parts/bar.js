/** The strip that lies over the top of every screen of a room. */

import { h } from "../dom.js";
import { pixels } from "../table/boxes.js";
import { BAR, scaleOf } from "../table/layout.js";
import { viewport } from "../viewport.js";
import { chatButton } from "./chat.js";
import { iconButton } from "./controls.js";
import { openMenu } from "./menu.js";

/**
 * @param {import("../visit.js").Visit} visit @param {number} [width]
 * @param {import("../dom.js").Content[]} more
 */
export const bar = (visit, width = viewport().width, ...more) =>
  h(
    "div.bar",
    { style: pixels({ w: width, bar: BAR * scaleOf(viewport()) }) },
    iconButton("menu", "menu", () => openMenu(visit)),
    more,
    chatButton(visit),
  );
