/** The middle of the table: both piles, the colour, the direction and what is owed. */

import { h, icon } from "../dom.js";
import { colorName, faceName } from "../faces.js";
import { number, t } from "../words.js";
import { card, cardBack, claimedCard, colorMark } from "./card.js";

/** @param {string | null} color */
export const colorMarker = (color) =>
  h("span.color-marker", { "data-color": color }, color && [colorMark(color), colorName(color)]);

/** @param {import("../visit.js").Visit} visit @param {Table} table */
export function discardPile({ discards }, { top, masked, claim, side }) {
  const label = claim
    ? t("pile.claim", { face: faceName(claim.face) })
    : t(masked ? "pile.masked" : "pile.top", { face: faceName(top) });
  return h(
    "div.discards",
    {
      role: "img",
      "aria-label": label,
      "data-face": top,
      "data-color": discards[discards.length - 1]?.color,
    },
    discards.map(({ face, color, masked, key }) =>
      h(
        "span",
        { key, style: { lean: ((key * 7) % 5) - 2 } },
        masked ? claimedCard(face, color) : card(face, { color, dark: side === "dark" }),
      ),
    ),
    claim && h("span.claim", null, claimedCard(claim.face, claim.color)),
  );
}

/** @param {import("../visit.js").Visit} visit @param {Table} table */
export function piles(visit, table) {
  const [draw] = visit.movesTo("draw");
  const back = table.pile_back;
  const label = [
    t("pile.draw", { count: table.pile }),
    back && t("pile.back", { face: faceName(back) }),
  ];
  return h(
    "div.piles",
    null,
    // A short cut for one deliberate tap. Keyboards and screen readers have the Draw button.
    h(
      "div.draw-pile",
      {
        role: "img",
        "aria-label": label.filter(Boolean).join(t("comma")),
        "data-live": !!draw,
        "data-empty": !table.pile,
        onclick: (/** @type {MouseEvent} */ { detail }) => draw && detail < 2 && visit.move(draw),
      },
      back ? card(back, { dark: table.side === "light" }) : cardBack(),
      h("span.count", null, number(table.pile)),
    ),
    h(
      "div.compass",
      null,
      h(
        "span.direction",
        {
          role: "img",
          "aria-label": t(table.direction > 0 ? "pile.clockwise" : "pile.anticlockwise"),
          style: { direction: table.direction },
        },
        icon("turning"),
      ),
      colorMarker(table.color),
    ),
    discardPile(visit, table),
    (table.owed > 0 || table.owed_color) &&
      h(
        "bdo.owed",
        { key: table.owed, dir: "ltr" },
        "+",
        table.owed_color ? colorMark(table.owed_color) : number(table.owed),
      ),
  );
}
