/** A hint on the table: the move, and why. */

import { bdi, h, icon, textOf } from "../dom.js";
import { colorName, faceName } from "../faces.js";
import { announce, redraw } from "../stage.js";
import { linkTrouble } from "../table/news.js";
import { callOf } from "../telling.js";
import { words } from "../words.js";
import { note } from "./note.js";
import { reasonInWords, wordingOf } from "./reasons.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit @param {Table} table @param {Hint} hint */
function hintInWords({ me, room }, table, hint) {
  const { do: verb, card, color, claim, target } = hint.move;
  const face = me.hand.find(({ id }) => id === card)?.face;
  const kind = target !== undefined ? ".target" : table.claim ? ".claim" : "";
  const key = wordingOf({ ...hint.move, face }) + (verb === "challenge" ? kind : "");
  const advice = words(`advice.${key}`, {
    face: face && faceName(face),
    claim: claim && faceName(claim),
    color: color && colorName(color),
    name: bdi(room.names[target ?? 0]),
    call: callOf(room.game),
  });
  return [h("b", null, advice, "."), " ", reasonInWords(hint, room.names, table.top)];
}

/** Shows the hint that the visit has, for as long as it has it. @param {Visit} visit */
export function show(visit) {
  const { hint, table } = visit;
  if (!hint || !table) return;
  const text = () => hintInWords(visit, table, hint);
  visit.overlay = (layout) =>
    visit.hint === hint &&
    !visit.leaving &&
    !visit.refusal &&
    !linkTrouble(visit) &&
    note(icon("bulb"), text(), /** @type {Move} */ (hint.move), layout);
  visit.refusal = null;
  announce(textOf(text()));
  redraw();
}
