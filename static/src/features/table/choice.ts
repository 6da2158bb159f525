/** What a player has to choose before a move can be made. */

import { byFace } from "@/cards/faces";
import type { Move } from "@/platform/protocol";
import { movesWith } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { tableState } from "./table-state";

export type ChoiceKind = "color" | "claim" | "target";

/** The moves to choose from now, if there is a choice, and what differs between them. */
export function openChoice(visit: Visit): { moves: Move[]; kind: ChoiceKind } | null {
  const { picking } = tableState(visit);
  const moves =
    picking === null
      ? visit.moves.filter(
          (move) =>
            move.card === undefined &&
            move.do !== "catch" &&
            (move.color ?? move.target) !== undefined,
        )
      : movesWith(visit, picking);
  if (!moves.length) return null;
  if (moves.every(({ claim }) => claim === moves[0].claim)) {
    return { moves, kind: moves[0].color ? "color" : "target" };
  }
  return { moves: moves.sort((a, b) => byFace(String(a.claim), String(b.claim))), kind: "claim" };
}
