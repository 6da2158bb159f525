/** A hint on the table: the move, and why. */

import { colorName, faceName } from "@/cards/card-names";
import { linkTrouble, tableState } from "@/features/table";
import { bdi, Fragment, h, textOf } from "@/platform/dom";
import type { Hint, Table } from "@/platform/protocol";
import { type Key, words } from "@/platform/words";
import { callOf } from "@/session/telling";
import type { Visit } from "@/session/visit";
import { icon } from "@/ui/icons";
import { announce, redraw } from "@/ui/stage";
import { note } from "./note";
import { reasonInWords, wordingOf } from "./reasons";

function hintInWords({ me, room }: Visit, table: Table, hint: Hint) {
  const { do: verb, card, color, claim, target } = hint.move;
  const face = me.hand.find(({ id }) => id === card)?.face;
  const kind = target !== undefined ? ".target" : table.claim ? ".claim" : "";
  const key: Key =
    verb === "challenge"
      ? `advice.challenge${kind}`
      : `advice.${wordingOf({ ...hint.move, face })}`;
  const advice = words(key, {
    face: face && faceName(face),
    claim: claim && faceName(claim),
    color: color && colorName(color),
    name: bdi(room.names[target ?? 0]),
    call: callOf(room.game),
  });
  return (
    <>
      <b>
        {advice}
        {"."}
      </b>{" "}
      {reasonInWords(hint, room.names, table.top)}
    </>
  );
}

/** Shows the room's hint, for as long as it has this one. */
export function showHint(visit: Visit) {
  const { hint, table } = visit;
  if (!hint || !table) return;
  const state = tableState(visit);
  const text = () => hintInWords(visit, table, hint);
  state.layOver(
    (layout) =>
      visit.hint === hint &&
      !state.leaving &&
      !state.refusal &&
      !linkTrouble(visit) &&
      note(icon("bulb"), text(), hint.move, layout),
  );
  announce(textOf(text()));
  redraw();
}
