/** What this phone knows of a round beyond the room's state, and the moves on their way from it. */

import { type Discard, type Doubt, doubtAt, MomentQueue, stackDiscards } from "@/features/felt";
import type { Content } from "@/platform/dom";
import type { HeldCard, Move, Refusal } from "@/platform/protocol";
import { isAsked, movesTo, movesWith } from "@/session/room-state";
import { perVisit, type Update, type Visit } from "@/session/visit";
import { catchBack } from "@/ui/back";
import type { Point } from "@/ui/boxes";
import { GESTURE_MS, noteControls } from "@/ui/gestures";
import { playTune } from "@/ui/sound";
import { redraw } from "@/ui/stage";
import { HandState } from "./hand-state";
import type { Layout } from "./layout";

/** How long a tapped card waits for the answer to the one before it. */
const NEXT_CARD_MS = 1500;

type Overlay = (layout: Layout) => Content;

class TableState {
  /** The seat at the bottom of the felt. On a shared phone, the last that was on show. */
  bottom = 0;
  discards: readonly Discard[] = [];
  /** The last thing that could be challenged. */
  doubt: Doubt | undefined;
  /** Since when each seat can be caught. */
  exposed: ReadonlyMap<number, number> = new Map();
  /** The card for which a colour, claim or target is being picked. */
  picking: number | null = null;
  /** The row of reactions is open. */
  isReacting = false;
  /** The legal move whose card has left the hand here, but not yet on the server. */
  leaving: Move | undefined;
  /** Where on the felt the last card was let go. */
  leftFrom: Point | undefined;
  /** Why the last move was refused. `isLost` if the link dropped, and the curtain fell, first. */
  refusal: (Refusal & { at: number; isLost: boolean }) | null = null;
  /** What the coach lays over the table. */
  overlay: Overlay | undefined;
  readonly moments: MomentQueue;
  private held = new HandState();
  private gapTimer = 0;
  /** Moves that are on their way, with their answers. */
  private sending = new Map<Move, Promise<unknown>>();

  constructor(private readonly visit: Visit) {
    this.moments = new MomentQueue(() => {
      // The results come by themselves, and their buttons lie where the hand was.
      if (!isAtTable(visit)) noteControls();
      redraw();
    });
    visit.subscribe((update) => this.follow(update));
    visit.onClose(() => this.moments.drop(() => true));
  }

  get hand(): Readonly<Pick<HandState, "fresh" | "arrivals" | "gap">> {
    return this.held;
  }

  get isBusy() {
    return this.sending.size > 0;
  }

  isSending(move: Move) {
    return [...this.sending.keys()].some((other) => JSON.stringify(other) === JSON.stringify(move));
  }

  /** Waits a little for the moves that are on their way, and says whether they were answered. */
  async settled() {
    const patience = new Promise((done) => setTimeout(done, NEXT_CARD_MS));
    await Promise.race([Promise.all(this.sending.values()), patience]);
    return !this.leaving;
  }

  /** It takes the place of the last refusal. */
  layOver(overlay: Overlay) {
    this.overlay = overlay;
    this.refusal = null;
  }

  letGoAt(point: Point) {
    this.leftFrom = point;
  }

  /** Opens the choice of colour, claim or target for a card, or closes it. */
  pick(card: number | null) {
    this.picking = card;
    this.isReacting = false;
    if (card !== null) {
      catchBack(
        () => this.picking !== null,
        () => this.pick(null),
      );
    }
    redraw();
  }

  react(isOpen: boolean) {
    this.isReacting = isOpen;
    if (isOpen) {
      catchBack(
        () => this.isReacting,
        () => this.react(false),
      );
    }
    redraw();
  }

  async move(move: Move) {
    if (this.isSending(move)) return;
    const { link, me, moves, table } = this.visit;
    const isListed = moves.includes(move);
    const card = me.hand.find(({ id }) => id === move.card);
    if (card) this.picking = null;
    if (card && isListed) {
      this.leaving = move;
      this.keepPlaceOf(card);
    }
    this.refusal = null;
    this.isReacting = false;
    const answer = link.send({ type: "move", step: table?.step ?? 0, move }).then((refusal) => {
      this.sending.delete(move);
      if (this.leaving === move) this.leaving = undefined;
      if (refusal) this.refuse(refusal, isListed);
      redraw();
    });
    this.sending.set(move, answer);
    redraw();
    await answer;
  }

  private keepPlaceOf(card: HeldCard) {
    this.held.gap = card;
    clearTimeout(this.gapTimer);
    this.gapTimer = setTimeout(() => {
      // The hand closes up, perhaps under a finger that is on its way to the next card.
      if (this.held.gap && isAsked(this.visit)) noteControls();
      this.held.gap = null;
      redraw();
    }, GESTURE_MS);
  }

  /** A move that was listed can only be refused for coming late. */
  private refuse(refusal: Refusal, wasListed: boolean) {
    const { code } = refusal;
    const isLate = wasListed && ["illegal_move", "not_your_turn"].includes(code);
    const isLost = code === "curtain_down";
    this.refusal = { ...(isLate ? { code: "stale" } : refusal), at: performance.now(), isLost };
    playTune("refused");
  }

  private follow({ before, events }: Update) {
    const { visit } = this;
    const { table, me, heardAt } = visit;
    const isNewRound = table?.round !== before?.table?.round;
    const isSameSide = !isNewRound && table?.side === before?.table?.side;
    if (table?.step !== before?.table?.step || me.seat !== before?.me.seat)
      this.leaving = undefined;
    this.discards = table ? stackDiscards(isSameSide ? this.discards : [], table, events) : [];
    this.doubt = (before?.table && doubtAt(before.table)) ?? this.doubt;
    this.bottom = me.seat ?? (isNewRound ? (me.curtain ?? me.seats?.[0] ?? 0) : this.bottom);
    this.held.follow(me, events, isNewRound, isAsked(visit) && table?.ask === "drawn");
    if (!movesWith(visit, this.picking).length) this.picking = null;
    // The row hides the prompt, which the player now needs.
    if (isNewRound || (isAsked(visit) && table?.step !== before?.table?.step))
      this.isReacting = false;
    const targets = movesTo(visit, "catch").map((move) => Number(move.target));
    this.exposed = new Map(targets.map((seat) => [seat, this.exposed.get(seat) ?? heardAt]));
  }
}

/** Others read its fields, and change them only through its methods. */
export const tableState = perVisit<Readonly<TableState>>((visit) => new TableState(visit));

/** The table stays until the round's last moment has played. */
export const isAtTable = (visit: Visit): boolean =>
  visit.room.phase === "playing" || !!tableState(visit).moments.current;
