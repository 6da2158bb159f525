/** A replay's steps as the tables that the felt draws. A step lacks what its events have told. */

import { stackDiscards } from "../table/discards.js";

/**
 * @typedef {{table: Table, discards: import("../table/discards.js").Discard[],
 *   doubt: import("../moments/verdict.js").Doubt | undefined}} ReplayTable
 */

/** What a challenge in this step was about. @param {GameEvent[]} events @param {Table} before @returns {ReplayTable["doubt"]} */
function doubtIn(events, { claim, top, color }) {
  if (claim) return { kind: "claim", face: claim.face, color: claim.color };
  for (const event of events) {
    if (event.type === "shown") return { kind: "bluff", face: top, color: event.color };
  }
  return { kind: "offer", face: top, color };
}

/** @param {Step[]} steps @returns {ReplayTable[]} */
export function tablesOf(steps) {
  /** @type {ReplayTable[]} */
  const tables = [];
  const [out, called] = [new Set(), new Set()];
  /** @type {Pick<Table, "claim" | "masked" | "winners">} */
  let told = { winners: [] };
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
    /** @type {Table} */
    const table = {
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
