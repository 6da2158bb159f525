/** What the page remembers about the hand from one state to the next. */

import type { GameEvent, HeldCard, Me } from "@/platform/protocol";

export class HandState {
  /** Cards that came lately, and are marked. */
  fresh = new Set<number>();
  /** Cards that came with the last state, and the seat that they came from, if not the pile. */
  arrivals: { cards: number[]; from: number | null } = { cards: [], from: null };
  /** The card that has just left. Its place stays empty, so that no other slides under the finger. */
  gap: HeldCard | null = null;

  /** By seat, since a shared phone shows several: the cards last seen. */
  private seen = new Map<number, number[]>();

  /** @param isDrawn The player is asked about a card just drawn. */
  follow(
    { seat, hand, moves }: Me,
    events: readonly GameEvent[],
    isNewRound: boolean,
    isDrawn: boolean,
  ) {
    if (isNewRound) this.seen.clear();
    this.arrivals = { cards: [], from: null };
    if (seat === null) {
      this.gap = null;
      this.fresh = new Set();
      return;
    }
    const before = this.seen.get(seat) ?? [];
    const ids = hand.map(({ id }) => id);
    const gained = ids.filter((id) => !before.includes(id));
    const isWholeHand = gained.length === ids.length;
    this.seen.set(seat, ids);
    if (gained.length || ids.length < before.length)
      this.fresh = new Set(isWholeHand ? [] : gained);
    // After a reload, the card just drawn is the only one that can be played.
    if (isDrawn && isWholeHand) this.fresh = new Set(moves.flatMap(({ card }) => card ?? []));
    if (gained.length) this.gap = null;
    if (events.length) this.arrivals.cards = gained;
    for (const event of events) {
      if (event.type === "gave" || event.type === "swapped") {
        this.arrivals.from = event.seat === seat ? event.target : event.seat;
      }
    }
  }
}
