/** The one sentence that says what is wanted now. */

import { bdi } from "../dom.js";
import { colorName, faceName, kindName, readFace } from "../faces.js";
import { hasWords, listOf, words } from "../words.js";

/** @param {import("../visit.js").Visit} visit @param {Table} table */
function askOfMe(visit, { ask, top, owed_color }) {
  const canPlay = visit.movesTo("play").length > 0;
  if (ask === "turn") {
    if (!canPlay && visit.room.rules.hints !== false) return "turn.draw";
    return readFace(top).color === "wild" ? "turn.color" : "turn";
  }
  if (ask === "drawn" && !visit.movesTo("pass").length) return "drawn.forced";
  if (ask === "owing") {
    if (owed_color) return "owing.color";
    if (canPlay) return "owing.answer";
    if (visit.movesTo("challenge").length) return "owing.challenge";
  }
  return ask;
}

/** @param {import("../visit.js").Visit} visit @param {Table} table */
export function prompt(visit, table) {
  const { names } = visit.room;
  const { ask, claim, owed, turn, waiting } = table;
  const color = claim?.color ?? table.owed_color ?? table.color;
  const blanks = {
    name: bdi(names[claim?.seat ?? turn ?? 0]),
    names: listOf((ask === "over" ? table.winners : waiting).map((seat) => bdi(names[seat]))),
    color: color && colorName(color),
    kind: kindName(readFace(table.top).kind),
    face: claim && faceName(claim.face),
    count: ask === "over" ? table.winners.length : owed,
  };
  const isMine = visit.isAsked || visit.movesTo("believe").length > 0;
  const key = isMine ? `ask.${askOfMe(visit, table)}` : `wait.${ask}`;
  return words(hasWords(key) ? key : "wait.turn", blanks);
}
