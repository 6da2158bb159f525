/** What the page remembers about the hand from one state to the next. */

export class HandState {
  /** The card for which a colour, claim or target is being picked. @type {number | null} */
  picking = null;
  /** Cards that came lately, and are marked. @type {Set<number>} */
  fresh = new Set();
  /** Cards that came with the last state, and the seat that they came from, if not the pile. */
  arrivals = { cards: /** @type {number[]} */ ([]), from: /** @type {number | null} */ (null) };
  /** The card that has just left. Its place stays empty, so that no other slides under the finger. */
  gap = /** @type {{card: HeldCard, until: number} | null} */ (null);
  /** Where on the felt that card was last seen. @type {import("./boxes.js").Point | undefined} */
  leftFrom;
  /** By seat, since a shared phone shows several: the cards last seen. @type {Map<number, number[]>} */
  #seen = new Map();

  /** @param {Me} me @param {GameEvent[]} events @param {boolean} isNewRound @param {boolean} isDrawn The player is asked about a card just drawn. */
  follow({ seat, hand, moves }, events, isNewRound, isDrawn) {
    if (isNewRound) this.#seen.clear();
    this.arrivals = { cards: [], from: null };
    if (seat === null) {
      this.gap = null;
      this.fresh = new Set();
      return;
    }
    const before = this.#seen.get(seat) ?? [];
    const ids = hand.map(({ id }) => id);
    const gained = ids.filter((id) => !before.includes(id));
    const isWholeHand = gained.length === ids.length;
    this.#seen.set(seat, ids);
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
