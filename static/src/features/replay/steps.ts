/** A replay's steps as the tables that the felt draws. A step lacks what its events have told. */

import { type Discard, type Doubt, stackDiscards } from "@/features/felt";
import type { GameEvent, Step, Table } from "@/platform/protocol";

export interface ReplayTable {
  table: Table;
  discards: readonly Discard[];
  doubt: Doubt | undefined;
}

/** What a challenge in this step was about. */
function doubtIn(events: readonly GameEvent[], { claim, top, color }: Table): ReplayTable["doubt"] {
  if (claim) return { kind: "claim", face: claim.face, color: claim.color };
  for (const event of events) {
    if (event.type === "shown") return { kind: "bluff", face: top, color: event.color };
  }
  return { kind: "offer", face: top, color };
}

export function tablesOf(steps: readonly Step[]): ReplayTable[] {
  const tables: ReplayTable[] = [];
  const [out, called] = [new Set(), new Set()];
  let told: Pick<Table, "claim" | "masked" | "winners"> = { winners: [] };
  for (const [step, { events, hands, side, lie: _, ...rest }] of steps.entries()) {
    const before = tables[step - 1];
    for (const event of events) {
      if (event.type === "out") out.add(event.seat);
      if (event.type === "uno") called.add(event.seat);
      if (event.type === "claimed") told = { ...told, claim: event };
      if (event.type === "challenged")
        told = { ...told, claim: undefined, masked: told.masked && event.guilty };
      if (event.type === "stood") told = { ...told, claim: undefined, masked: true };
      if (event.type === "played") told = { ...told, masked: false };
      if (event.type === "round_over") told = { ...told, claim: undefined, winners: event.seats };
    }
    const seats = hands.map((hand, seat) => {
      const cards = hand.length;
      if (cards > (before?.table.seats[seat].cards ?? 0)) called.delete(seat);
      return {
        cards,
        hand,
        uno: cards === 1,
        called: cards === 1 && called.has(seat),
        out: out.has(seat),
        score: 0,
      };
    });
    const table: Table = {
      ...rest,
      ...told,
      ...(side && { side }),
      seats,
      step,
      round: 0,
      ask: "turn",
      waiting: rest.turn === null ? [] : [rest.turn],
      ms_left: null,
    };
    const discards = stackDiscards(before?.discards ?? [], table, events);
    tables.push({ table, discards, doubt: before && doubtIn(events, before.table) });
  }
  return tables;
}
