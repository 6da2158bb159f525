/** The strip that lies over the top of every screen of a room. */

import { h } from "../dom.js";
import { load } from "../load.js";
import { sayUnreachable } from "../open.js";
import { pixels } from "../table/boxes.js";
import { BAR, scaleOf } from "../table/layout.js";
import { viewport } from "../viewport.js";
import { chatButton } from "./chat.js";
import { button, iconButton } from "./controls.js";
import { openMenu } from "./menu.js";
import { isSolo } from "./people.js";

/** Somebody who plays alone has it where others have the chat. @param {import("../visit.js").Visit} visit */
function hintButton(visit) {
  if (!isSolo(visit) || visit.room.phase !== "playing" || visit.me.seat === null) return null;
  const hasChoice = visit.isAsked || visit.moves.some((move) => move.do !== "uno");
  const ask = () =>
    Promise.all([load("hint"), visit.hint || visit.command("hint")]).then(
      ([hint]) => hint.show(visit),
      sayUnreachable,
    );
  return button("hint", ask, { kind: "quiet.hint", icon: "bulb", "data-idle": !hasChoice });
}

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
    hintButton(visit),
  );
