/** One stay in a room: the latest state, what led up to it, and the commands sent from here. */

import { catchBack } from "./back.js";
import { GESTURE_MS } from "./gestures.js";
import { Link } from "./link.js";
import { MomentQueue } from "./moments/queue.js";
import { doubtAt } from "./moments/verdict.js";
import { upgradeTo } from "./site.js";
import { playTune } from "./sound.js";
import { redraw, toast } from "./stage.js";
import { recall, remember } from "./story.js";
import { stackDiscards } from "./table/discards.js";
import { HandState } from "./table/hand-state.js";
import { refusalText } from "./words.js";

/** @typedef {import("./story.js").Happening} Happening */

/** How long a tapped card waits for the answer to the one before it. */
const NEXT_CARD_MS = 1500;
/** Stands for all the other players in a seat's `muted`. */
export const EVERYONE = "*";

/** Every way to make a listed move. @param {ListedMove} listed @returns {Move[]} */
function spellOut(listed) {
  let moves = [{ do: listed.do }];
  for (const [field, choice] of Object.entries(listed)) {
    moves = moves.flatMap((move) => [choice].flat().map((value) => ({ ...move, [field]: value })));
  }
  return moves;
}

export class Visit {
  /** The first state sets these two, and no screen but the wait for it is drawn before. */
  room = /** @type {Room} */ (/** @type {unknown} */ (null));
  me = /** @type {Me} */ (/** @type {unknown} */ (null));
  /** @type {Table | null} */
  table = null;
  /** @type {Move[]} */
  moves = [];
  /** When the latest state came, on the clock of `performance.now`. */
  heardAt = 0;
  /** The seat at the bottom of the felt. On a shared phone, the last that was on show. */
  bottom = 0;
  /** @type {Happening[]} */
  log = [];
  /** @type {(Happening & {event: EventOf<"said">})[]} */
  chat = [];
  /** @type {import("./table/discards.js").Discard[]} */
  discards = [];
  hand = new HandState();
  /** The last thing that could be challenged. @type {import("./moments/verdict.js").Doubt | undefined} */
  doubt;
  /** Since when each seat can be caught. @type {Map<number, number>} */
  exposed = new Map();
  /** The hash that was shown at each round's deal. @type {Map<number, string | null>} */
  hashes = new Map();

  chatRead = 0;
  /** Moves that are on their way, with their answers. @type {Map<Move, Promise<unknown>>} */
  sending = new Map();
  /** The legal move whose card has left the hand here, but not yet on the server. @type {Move | undefined} */
  leaving;
  /**
   * Why the last move was refused. `isLost` if the link dropped, and the curtain fell, before it came.
   * @type {(Refusal & {at: number, isLost: boolean}) | null}
   */
  refusal = null;
  /** Options that are on their way, so that quick changes add up. @type {Options | null} */
  draft = null;
  /** The last hint, until the decision that it was for has been made. @type {Hint | undefined} */
  hint;
  /**
   * What the coach lays over the table.
   * @type {((layout: import("./table/layout.js").Layout) => import("./dom.js").Content) | undefined}
   */
  overlay;

  /**
   * @param {import("./saved.js").SavedSeat} seat
   * @param {{onState: (state: State) => void, onStatus: () => void, onMoment: () => void}} listeners
   * @param {(onState: (state: State) => void) => Pick<Link, "status" | "reason" | "send" | "close">} [connect]
   *   In place of the room's socket.
   */
  constructor(seat, { onState, onStatus, onMoment }, connect) {
    this.seat = seat;
    this.moments = new MomentQueue(onMoment);
    const take = (/** @type {State} */ state) => onState(this.#take(state));
    this.link = connect?.(take) ?? new Link(seat.code, seat.token, take, onStatus);
  }

  /** The owner's first tap makes them the host again, so they are offered all that a host is. */
  get isHost() {
    return [this.room.host, this.room.owner].includes(this.me.player);
  }

  get player() {
    return this.playerById(this.me.player);
  }

  /** The person whose hand is on show. Between two people on one phone, there is none. */
  get onShow() {
    return this.me.seat === null ? undefined : this.playerAt(this.me.seat);
  }

  /** Whether the table waits for the hand that is on show. */
  get isAsked() {
    return this.me.seat !== null && !!this.table?.waiting.includes(this.me.seat);
  }

  /** @param {string | null | undefined} id */
  playerById(id) {
    return this.room.players.find((player) => player.id === id);
  }

  /** @param {number} seat */
  playerAt(seat) {
    return this.room.players.find((player) => player.seat === seat);
  }

  /** @param {Player} player */
  isOnThisPhone(player) {
    return player.id === this.me.player || player.phone === this.me.player;
  }

  /** @param {string} [player] */
  listensTo(player) {
    return (
      player === this.me.player || !this.seat.muted?.some((id) => id === player || id === EVERYONE)
    );
  }

  /** @param {Move["do"]} verb */
  movesTo(verb) {
    return this.moves.filter((move) => move.do === verb);
  }

  /** @param {number | null} card */
  movesWith(card) {
    return this.moves.filter((move) => move.card === card);
  }

  /** @param {Move} move */
  isSending(move) {
    return [...this.sending.keys()].some((other) => JSON.stringify(other) === JSON.stringify(move));
  }

  /** Waits a little for the moves that are on their way, and says whether they were answered. */
  async settled() {
    const patience = new Promise((done) => setTimeout(done, NEXT_CARD_MS));
    await Promise.race([Promise.all(this.sending.values()), patience]);
    return !this.leaving;
  }

  /** Opens the choice of colour, claim or target for a card, or closes it. @param {number | null} card */
  pick(card) {
    this.hand.picking = card;
    if (card !== null) {
      catchBack(
        () => this.hand.picking !== null,
        () => this.pick(null),
      );
    }
    redraw();
  }

  /**
   * Sends a command, and says why if it is refused.
   * @template {CommandType} Type @param {Type} type @param {FieldsOf<Type>} [fields]
   */
  async command(type, fields) {
    const refusal = await this.link.send(/** @type {Command} */ ({ type, ...fields }));
    if (refusal) toast(refusalText(refusal));
    return !refusal;
  }

  /** @param {Move} move */
  async move(move) {
    if (this.isSending(move)) return;
    const isListed = this.moves.includes(move);
    const card = this.me.hand.find(({ id }) => id === move.card);
    if (card) this.hand.picking = null;
    if (card && isListed) {
      this.leaving = move;
      this.hand.gap = { card, until: performance.now() + GESTURE_MS };
    }
    this.refusal = null;
    const answer = this.link
      .send({ type: "move", step: this.table?.step ?? 0, move })
      .then((refusal) => {
        this.sending.delete(move);
        if (this.leaving === move) this.leaving = undefined;
        if (refusal) this.#refuse(refusal, isListed);
        redraw();
      });
    this.sending.set(move, answer);
    redraw();
    await answer;
  }

  /** A move that was listed can only be refused for coming late. @param {Refusal} refusal @param {boolean} wasListed */
  #refuse({ code }, wasListed) {
    const isLate = wasListed && ["illegal_move", "not_your_turn"].includes(code);
    const isLost = code === "curtain_down";
    this.refusal = { code: isLate ? "stale" : code, at: performance.now(), isLost };
    playTune("refused");
  }

  /** @param {State} state @returns {State} The same, with only the events that this page should show. */
  #take(state) {
    const { build, room = this.room, table, me, events, history } = state;
    const isFirst = !this.me;
    if (build) upgradeTo(build);
    const isNewRound = table?.round !== this.table?.round;
    if (isNewRound) this.log = [];
    // On a shared phone, what one person was told in private must not be there for the next.
    if (me.seat !== this.me?.seat) this.log = this.log.filter(({ event }) => !("only" in event));
    if (table?.step !== this.table?.step || me.seat !== this.me?.seat) this.leaving = undefined;
    const isSameSide = !isNewRound && table?.side === this.table?.side;
    this.discards = table ? stackDiscards(isSameSide ? this.discards : [], table, events) : [];
    this.doubt = (this.table && doubtAt(this.table)) ?? this.doubt;
    this.bottom = me.seat ?? (isNewRound ? (me.curtain ?? me.seats?.[0] ?? 0) : this.bottom);
    const isSameChoice =
      table?.step === this.table?.step && me.moves.length === this.me?.moves.length;
    this.hint = me.hint ?? (isSameChoice ? this.hint : undefined);
    this.room = room;
    this.table = table;
    this.me = me;
    this.moves = me.moves.flatMap(spellOut);
    this.heardAt = performance.now();
    this.hand.follow(me, events, isNewRound, this.isAsked && table?.ask === "drawn");
    if (!this.movesWith(this.hand.picking).length) this.hand.picking = null;
    if (table && room.phase === "playing" && !this.hashes.has(table.round)) {
      this.hashes.set(table.round, room.seed_hash);
    }
    const targets = this.movesTo("catch").map((move) => Number(move.target));
    this.exposed = new Map(targets.map((seat) => [seat, this.exposed.get(seat) ?? this.heardAt]));

    const isHeard = (/** @type {GameEvent} */ event) =>
      event.type !== "said" || this.listensTo(event.player);
    const heard = events.filter(isHeard);
    if (history) recall(this, history.filter(isHeard), isFirst);
    remember(this, heard, this.heardAt);
    return { ...state, events: heard };
  }
}
