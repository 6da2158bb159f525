/** Choosing a colour, a claim or a player. It opens above the hand, and never hides it. */

import { bdi, find, h } from "../dom.js";
import { byFace, colorName, faceName, readFace, SUITS } from "../faces.js";
import { redraw } from "../stage.js";
import { t } from "../words.js";
import { avatar } from "./avatar.js";
import { card, colorMark } from "./card.js";
import { iconButton } from "./controls.js";
import { prompt } from "./prompt.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit @param {Move} move @param {boolean} isLie */
function choice(visit, move, isLie) {
  const { claim, color, target } = move;
  const props = { key: `${claim} ${color} ${target}`, onclick: () => visit.move(move) };
  if (claim && isLie) {
    const label = faceName(claim) + (color ? t("comma") + colorName(color) : "");
    return h(
      "button.pick-claim",
      { ...props, "aria-label": label, "data-face": claim },
      card(claim, { tile: true, color }),
    );
  }
  if (color) {
    const count = visit.me.hand.filter(
      ({ id, face }) => id !== move.card && readFace(face).color === color,
    ).length;
    return h(
      "button.pick-color",
      { ...props, "data-color": color },
      colorMark(color),
      h("b", null, colorName(color)),
      h("small", { dir: "auto" }, t("cards", { count })),
    );
  }
  const name = visit.room.names[Number(target)];
  const count = visit.table?.seats[Number(target)].cards;
  return h(
    "button.pick-player",
    { ...props, "data-target": target },
    avatar(name),
    h("b", null, bdi(name)),
    h("small", { dir: "auto" }, t("cards", { count })),
  );
}

/** The choices that the table itself waits for. @param {Visit} visit */
const askedChoices = (visit) =>
  visit.moves.filter(
    (move) =>
      move.card === undefined && move.do !== "catch" && (move.color ?? move.target) !== undefined,
  );

/** @param {Visit} visit @param {Table} table */
export function picker(visit, table) {
  const { picking } = visit;
  const moves = picking === null ? askedChoices(visit) : visit.movesWith(picking);
  if (!moves.length) return null;
  const isLie = moves.some(({ claim }) => claim !== moves[0].claim);
  const kind = isLie ? "claim" : moves[0].color ? "color" : "target";
  if (kind === "claim") moves.sort((a, b) => byFace(String(a.claim), String(b.claim)));
  const cancel = () => {
    visit.picking = null;
    find(`[data-card="${picking}"]`)?.focus();
    redraw();
  };
  const asks = SUITS.includes(String(moves[0].color)) ? "suit" : kind;
  const title = picking === null ? prompt(visit, table) : t(`pick.${asks}`);
  return h(
    "div.picker.paper",
    {
      key: `${picking} ${table.step}`,
      role: "group",
      "data-kind": kind,
      "aria-labelledby": "picker-title",
      mount: () => find(".picks button")?.focus({ preventScroll: true }),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && cancel(),
    },
    h("h2", { id: "picker-title" }, title),
    h(
      "div.picks",
      null,
      moves.map((move) => choice(visit, move, isLie)),
    ),
    picking !== null && iconButton("cancel", "close", cancel),
  );
}
