/** Cards that open in a sheet: the hand of someone who was challenged, an open hand, and a hand's backs in Flip. */

import { bdi, h } from "../dom.js";
import { byFace, colorName, readFace } from "../faces.js";
import { cardRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { closeSheet, openSheet } from "../stage.js";
import { t, words } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit @param {EventOf<"shown">} event */
export function showAccusedHand(visit, { target, cards, color }) {
  const isGuilty = (/** @type {string} */ face) => readFace(face).color === color;
  const blanks = { name: bdi(visit.room.names[target]), color: colorName(color) };
  const verdict = cards.some(isGuilty) ? "shown.guilty" : "shown.innocent";
  const look = { tile: cards.length > 12, dark: visit.table?.side === "dark" };
  openSheet(
    "shown",
    () => t(verdict),
    () => [
      h("p", null, words(`${verdict}.about`, blanks)),
      cardRow([...cards].sort(byFace), look, isGuilty),
      button("shown.done", () => closeSheet(), { kind: "gold", icon: "check" }),
    ],
  );
}

/** What can be seen of another player's cards: their faces, their backs, or both. @param {Visit} visit @param {number} seat */
export function showCards(visit, seat) {
  const name = bdi(visit.room.names[seat]);
  const title = visit.table?.seats[seat].hand ? "seat.hand" : "seat.backs";
  /** @param {string[] | undefined} faces @param {string} darkOn The side in play at which they are dark. */
  const row = (faces, darkOn) =>
    faces && cardRow([...faces].sort(byFace), { tile: false, dark: visit.table?.side === darkOn });
  const cards = () => {
    const { hand, backs } = visit.table?.seats[seat] ?? {};
    return [
      row(hand, "dark"),
      hand && backs && h("h3", null, words("seat.backs", { name })),
      row(backs, "light"),
    ];
  };
  openSheet("backs", () => words(title, { name }), cards);
}
