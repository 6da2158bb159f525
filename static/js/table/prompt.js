/** The one sentence that says what is wanted now. It names every choice that the player has. */

import { bdi, h } from "../dom.js";
import { colorName, faceName, kindName, readFace, SUITS } from "../faces.js";
import { colorMark } from "../parts/card.js";
import { presence } from "../parts/people.js";
import { allOf, hasWords, t, words } from "../words.js";
import { openChoice } from "./picker.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit @param {Table} table */
function question(visit, { ask, top, owed_color }) {
  const can = (/** @type {Move["do"]} */ verb) => visit.movesTo(verb).length > 0;
  if (ask === "turn") {
    if (!can("play") && visit.room.rules.hints) return "turn.draw";
    return readFace(top).color === "wild" ? "turn.color" : "turn";
  }
  if (ask === "drawn") return can("play") ? (can("pass") ? ask : "drawn.forced") : "drawn.kept";
  if (ask !== "owing") return ask;
  const choices = [owed_color && "color", can("play") && "answer", can("challenge") && "challenge"];
  return [ask, ...choices].filter(Boolean).join(".");
}

/** @param {Visit} visit @param {Table} table */
function promptKey(visit, table) {
  const choice = visit.hand.picking !== null && openChoice(visit);
  if (choice) return `pick.${SUITS.includes(String(choice.moves[0].color)) ? "suit" : choice.kind}`;
  if (table.ask === "over") return "wait.over";
  if (visit.onShow?.stand_in) return "table.stand_in";

  if (visit.isAsked || visit.movesTo("believe").length) return `ask.${question(visit, table)}`;
  if (visit.movesTo("play").length) return "ask.jump_in";
  const isAway = (/** @type {number} */ seat) =>
    presence(visit.playerAt(seat))?.word === "seat.away";
  return table.waiting.length && table.waiting.every(isAway) ? "wait.away" : `wait.${table.ask}`;
}

/** @param {string | null | undefined} color */
const colorInWords = (color) =>
  color && h("span.in-words", null, colorMark(color), colorName(color));

/** @param {Visit} visit @param {Table} table */
export function prompt(visit, table) {
  const { claim, challenge, owed, turn, waiting } = table;
  const nameAt = (/** @type {number} */ seat) => bdi(visit.room.names[seat]);
  const key = promptKey(visit, table);

  return words(hasWords(key) ? key : "wait.turn", {
    your_turn: h("b", null, t("ask.your_turn")),
    name: nameAt(claim?.seat ?? turn ?? 0),
    names: allOf(waiting.map(nameAt)),
    suspect: challenge && nameAt(challenge.seat),
    held: colorInWords(challenge?.color),
    color: colorInWords(table.owed_color ?? table.color),
    kind: kindName(readFace(table.top).kind),
    face: faceName(claim?.face ?? table.top),
    count: key === "wait.away" ? waiting.length : owed,
  });
}
