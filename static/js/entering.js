/** Getting a seat: a new one, or one's own place back. */

import { api } from "./api.js";
import { bdi, h } from "./dom.js";
import { load } from "./load.js";
import { myself } from "./names.js";
import { button } from "./parts/controls.js";
import { save, saved } from "./saved.js";
import { go } from "./site.js";
import { openSheet, redraw, toast } from "./stage.js";
import { keyOf } from "./tables.js";
import { savedSeat, saveSeat } from "./tickets.js";
import { refusalText, t, words } from "./words.js";

/**
 * @typedef {import("./generated/protocol.js").Ticket} Ticket
 * @typedef {{watch?: boolean, reclaim?: string, check_name?: boolean}} Entry
 * @typedef {Pick<import("./saved.js").SavedSeat, "onePhone" | "solo" | "tv" | "rival">} SeatKind
 */

let busyWith = "";

/** @param {string} name */
export const isBusy = (name) => busyWith === name;

/**
 * One request at a time, so that taps during a slow answer take no second seat.
 * @param {string} name
 * @param {() => Promise<unknown>} request
 */
export async function attempt(name, request) {
  if (busyWith) return;
  busyWith = name;
  // An earlier refusal would otherwise follow the player into the room.
  toast("");
  await request().catch((refusal) => toast(refusalText(refusal)));
  busyWith = "";
  redraw();
}

/** @type {Map<string, Command[]>} */
const openings = new Map();

/** What a new room is told when it is entered. @param {string} code @param {Command[]} commands */
export const openWith = (code, commands) => openings.set(code, commands);

/** @param {string} code */
export const takeOpening = (code) => openings.get(code)?.splice(0) ?? [];

/** @param {{code: string, token: string}} seat @param {SeatKind} [kind] */
export function takeSeat({ code, token }, kind) {
  saveSeat({ code, token, ...kind });
  go(code);
}

/** Leaves a seat that was never used. A request may have become a member's place. @param {Ticket} ticket */
function giveBack({ code, token, asks }) {
  save({ leaving: [...(saved().leaving ?? []), { code, token, forget: !asks }] });
  load("room").then(
    (room) => room.finishLeaving(),
    () => {},
  );
}

/**
 * Takes a seat, unless another tab has taken one in this room.
 * @param {string} code @param {object} body @param {SeatKind} [kind]
 */
export async function enter(code, body, kind) {
  if (savedSeat(code)) return go(code);
  const ticket = await api(`rooms/${code}/players`, { body: { ...body, key: keyOf(code) } });
  if (!savedSeat(code)) return takeSeat(ticket, kind);
  // Both tabs asked at once, and the other was answered first.
  giveBack(ticket);
  go(code);
}

/**
 * Somebody who has typed a name that is in the room is asked whether that is who they are.
 * @param {string} code @param {string[] | undefined} taken The room's faces. @param {Entry} how
 * @returns {Promise<void>}
 */
export async function join(code, taken, how = {}) {
  const me = myself(taken);
  await enter(code, { ...me, check_name: !!saved().name, ...how }).catch((refusal) => {
    if (refusal.code !== "name_in_use") throw refusal;
    const name = bdi(me.name);
    /** @param {string} key @param {Entry} entry @param {Parameters<typeof button>[2]} more */
    const answer = (key, entry, more) =>
      button(key, () => attempt(key, () => join(code, taken, { ...how, ...entry })), more);
    const label = words("reclaim.ask", { name });
    openSheet(
      "namesake",
      () => words("namesake", { name }),
      () => [
        h("p", null, t("namesake.about")),
        answer("namesake.yes", { reclaim: refusal.player }, { kind: "gold", icon: "check", label }),
        answer("namesake.no", { check_name: false }, { icon: "plus" }),
      ],
    );
  });
}

/**
 * Asks for the place of whoever has this name, also while their phone is connected.
 * @param {string} code @param {string} name
 */
export const askByName = (code, name) =>
  enter(code, { name, reclaim_name: name }).catch((refusal) => {
    if (refusal.code !== "player_not_found") throw refusal;
    toast(words("reclaim.unknown", { name: bdi(name) }));
  });
