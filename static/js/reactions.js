/** What a new state sets off besides a redraw: moments, sounds, speech, and sheets that open or close. */

import { callAttention } from "./attention.js";
import { textOf } from "./dom.js";
import { faceName } from "./faces.js";
import { noteControls } from "./gestures.js";
import { drawnCards, momentsOf } from "./moments/events.js";
import { playTune } from "./sound.js";
import {
  announce,
  clearAnnouncements,
  closeSheet,
  isOpen,
  openSheetName,
  redraw,
  toast,
} from "./stage.js";
import { prompt } from "./table/prompt.js";
import { showAccusedHand } from "./table/sheets.js";
import { tell } from "./telling.js";
import { sayAloud } from "./voice.js";
import { t } from "./words.js";

/** @typedef {import("./visit.js").Visit} Visit */

/** Sheets that take a while to read. A deal leaves them open until their reader is needed. */
const READING = ["replay", "review", "guide", "log"];

export class Reactions {
  #isFirst = true;
  /** @type {string | undefined} */
  #openAtDeal;
  /** @type {number | null | undefined} */
  #turn;

  /** @param {Visit} visit @param {State} state */
  to(visit, { events, ack, history }) {
    if (!ack && !this.#isFirst) noteControls();
    this.#isFirst = false;
    const isNeeded =
      visit.isAsked || visit.me.curtain !== null || visit.movesTo("believe").length > 0;
    this.#showMoments(visit, events);
    this.#speak(visit, events);
    const isOn = visit.room.phase === "playing" && !visit.room.paused;
    callAttention(isOn, isOn && isNeeded, visit.room.title);
    const seats = visit.me.seats ?? [visit.me.seat];
    if (history && events.some((event) => event.type === "returned" && seats.includes(event.seat)))
      toast(t("table.bot_played"));
    redraw();
    this.#tendSheets(visit, events, isNeeded);
  }

  /** @param {Visit} visit @param {GameEvent[]} events */
  #showMoments(visit, events) {
    const { moments, me, table, doubt } = visit;
    const isNewDeal = !table || events.some(({ type }) => type === "dealt");
    moments.drop(({ kind }) => isNewDeal || (kind === "drawn_cards" && me.seat !== null));
    const seats = me.seats ?? (me.seat === null ? null : [me.seat]);
    // A TV is everybody's screen, so it celebrates whoever wins.
    const isOwn = (/** @type {number} */ seat) => seats?.includes(seat) ?? true;
    const shown = momentsOf({ events, doubt, isOwn });
    // The phone is about to change hands, so the drawn cards come before all but a verdict.
    const at = Number(shown[0]?.kind === "verdict");
    if (me.drew?.length) shown.splice(at, Number(shown[at]?.kind === "draw"), drawnCards(me.drew));
    moments.add(shown);
    for (const { type } of events) if (type === "said" || type === "joined") playTune(type);
  }

  /** @param {Visit} visit @param {GameEvent[]} events */
  #speak(visit, events) {
    const { room, table, me } = visit;
    // On a shared phone, what was read out to one person is not left for the next.
    if (me.seats && me.seat === null) clearAnnouncements();
    for (const event of events) announce(textOf(tell(event, room.names, room.game)));
    if (!table) return;
    const hasChoice = visit.isAsked || visit.movesTo("play").length > 0;
    if (hasChoice && events.some(({ type }) => type !== "said"))
      announce(textOf(prompt(visit, table)));
    if (table.turn !== null && table.turn !== this.#turn) {
      const isMine = table.turn === me.seat && !me.seats;
      const blanks = { name: room.names[table.turn], face: faceName(table.top) };
      sayAloud(t(isMine ? "table.spoken_turn" : "wait.turn", blanks));
    }
    this.#turn = table.turn;
  }

  /** @param {Visit} visit @param {GameEvent[]} events @param {boolean} isNeeded */
  #tendSheets(visit, events, isNeeded) {
    const { room, me } = visit;
    if (me.seat === null) closeSheet("shown");
    if (me.curtain !== null) closeSheet("backs");
    if (events.some(({ type }) => type === "dealt") && !isOpen("chat")) {
      this.#openAtDeal = openSheetName();
      if (!READING.includes(String(this.#openAtDeal))) closeSheet();
    }
    if (isNeeded && this.#openAtDeal) {
      closeSheet(this.#openAtDeal);
      this.#openAtDeal = undefined;
    }
    for (const event of events) {
      if (event.type === "shown") showAccusedHand(visit, event);
      if (event.type !== "said" || event.player === me.player || isOpen("chat")) continue;
      if (visit.playerById(event.player)?.bot && visit.moments.current) continue;
      // Whoever has a seat on the felt speaks from there.
      if (room.phase !== "playing" || visit.playerById(event.player)?.seat === null) {
        toast(tell(event, room.names, room.game));
      }
    }
  }
}
