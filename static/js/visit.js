/** One stay in a room: the latest state, what led up to it, and the commands sent from here. */

import { Link } from "./link.js";
import { upgradeTo } from "./site.js";
import { redraw, toast } from "./stage.js";
import { refusalText } from "./words.js";

/**
 * @typedef {{key: number, at: number, event: GameEvent, names: string[]}} Happening
 * @typedef {{face: string, color?: string | null, masked?: boolean, key: number}} Discard
 */

const REMEMBERED = 80;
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
  /** @type {Happening[]} */
  log = [];
  /** @type {Happening[]} */
  chat = [];
  /** The top of the discard pile, as far as this page saw it grow. @type {Discard[]} */
  discards = [];
  /** Since when each seat can be caught. @type {Map<number, number>} */
  exposed = new Map();
  /** The hash that was shown at each round's deal. @type {Map<number, string | null>} */
  hashes = new Map();

  chatRead = 0;
  /** The card for which a colour, claim or target is being picked. @type {number | null} */
  picking = null;
  /** Moves that are on their way. @type {Set<Move>} */
  sending = new Set();
  /** Why the last move was refused. @type {Refusal | null} */
  refusal = null;
  /** Options that are on their way, so that quick changes add up. @type {Options | null} */
  draft = null;
  #happenings = 0;

  /**
   * @param {import("./saved.js").SavedSeat} seat
   * @param {(events: GameEvent[]) => void} onState @param {() => void} onStatus
   */
  constructor(seat, onState, onStatus) {
    this.seat = seat;
    this.link = new Link(seat.code, seat.token, (state) => onState(this.#take(state)), onStatus);
  }

  get isHost() {
    return this.room.host === this.me.player;
  }

  get player() {
    return this.playerById(this.me.player);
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

  /** @param {string} verb */
  movesTo(verb) {
    return this.moves.filter((move) => move.do === verb);
  }

  /** @param {number | null} card */
  movesWith(card) {
    return this.moves.filter((move) => move.card === card);
  }

  /**
   * Sends a command, and says why if it is refused.
   * @param {string} type
   * @param {object} [fields]
   */
  async command(type, fields) {
    const refusal = await this.link.send({ type, ...fields });
    if (refusal) toast(refusalText(refusal));
    return !refusal;
  }

  /** @param {Move} move */
  async move(move) {
    const text = JSON.stringify(move);
    if ([...this.sending].some((other) => JSON.stringify(other) === text)) return;
    if (move.card !== undefined) this.picking = null;
    this.refusal = null;
    this.sending.add(move);
    redraw();
    this.refusal = await this.link.send({ type: "move", step: this.table?.step, move });
    this.sending.delete(move);
    redraw();
  }

  /** @param {State} state @returns {GameEvent[]} The events that this page should show. */
  #take({ build, room = this.room, table, me, events = [] }) {
    if (build) upgradeTo(build);
    if (table?.step !== this.table?.step) this.refusal = null;
    if (table?.round !== this.table?.round) this.log = [];
    // On a shared phone, what one person was told in private must not be there for the next.
    if (me.seat !== this.me?.seat) this.log = this.log.filter(({ event }) => !event.only);
    this.#stack(table, events);
    this.room = room;
    this.table = table;
    this.me = me;
    this.moves = me.moves.flatMap(spellOut);
    this.heardAt = performance.now();
    if (!this.movesWith(this.picking).length) this.picking = null;
    if (table && room.phase === "playing" && !this.hashes.has(table.round)) {
      this.hashes.set(table.round, room.seed_hash);
    }
    const targets = this.movesTo("catch").map((move) => Number(move.target));
    this.exposed = new Map(targets.map((seat) => [seat, this.exposed.get(seat) ?? this.heardAt]));

    const heard = events.filter((event) => event.type !== "said" || this.listensTo(event.player));
    for (const event of heard) {
      const list = event.type === "said" ? this.chat : this.log;
      list.push({ key: ++this.#happenings, at: this.heardAt, event, names: room.names });
      if (list.length > REMEMBERED) list.shift();
    }
    return heard;
  }

  /** @param {Table | null} table @param {GameEvent[]} events */
  #stack(table, events) {
    const last = this.discards[this.discards.length - 1];
    if (!table) return;
    const happened = (/** @type {string[]} */ ...types) =>
      events.some(({ type }) => types.includes(type));
    const isNew = last?.face !== table.top || happened("played", "stood");
    const key = (last?.key ?? 0) + Number(isNew);
    let under = isNew ? this.discards.slice(-2) : this.discards.slice(0, -1);
    if (happened("dealt", "flipped", "took_back") || table.side !== this.table?.side) under = [];
    this.discards = [...under, { face: table.top, color: table.color, masked: table.masked, key }];
  }
}
