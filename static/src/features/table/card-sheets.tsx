/** Cards that open in a sheet: the hand of someone who was challenged, an open hand, and a hand's backs in Flip. */

import { colorName } from "@/cards/card-names";
import { cardRow } from "@/cards/card-pictures";
import { byFace, readFace } from "@/cards/faces";
import { bdi, Fragment, h } from "@/platform/dom";
import type { EventOf } from "@/platform/protocol";
import { t, words } from "@/platform/words";
import type { Visit } from "@/session/visit";
import { button } from "@/ui/controls";
import { closeSheet, openSheet } from "@/ui/stage";

export function showAccusedHand(visit: Visit, { target, cards, color }: EventOf<"shown">) {
  const isGuilty = (face: string) => readFace(face).color === color;
  const blanks = { name: bdi(visit.room.names[target]), color: colorName(color) };
  const verdict = cards.some(isGuilty) ? "shown.guilty" : "shown.innocent";
  const look = { tile: cards.length > 12, dark: visit.table?.side === "dark" };
  openSheet(
    "shown",
    () => t(verdict),
    () => (
      <>
        <p>{words(`${verdict}.about`, blanks)}</p>
        {cardRow([...cards].sort(byFace), look, isGuilty)}
        {button("shown.done", () => closeSheet(), { kind: "gold", icon: "check" })}
      </>
    ),
  );
}

/** What can be seen of another player's cards: their faces, their backs, or both. */
export function showCards(visit: Visit, seat: number) {
  const name = bdi(visit.room.names[seat]);
  const title = visit.table?.seats[seat].hand ? "seat.hand" : "seat.backs";
  /** @param darkOn The side in play at which they are dark. */
  const row = (faces: readonly string[] | undefined, darkOn: string) =>
    faces && cardRow([...faces].sort(byFace), { tile: false, dark: visit.table?.side === darkOn });
  const cards = () => {
    const { hand, backs } = visit.table?.seats[seat] ?? {};
    return (
      <>
        {row(hand, "dark")}
        {hand && backs && <h3>{words("seat.backs", { name })}</h3>}
        {row(backs, "light")}
      </>
    );
  };
  openSheet("backs", () => words(title, { name }), cards);
}
