/** The lobby's table, with a seat for everyone who will be dealt in and a few empty ones. */

import { bdi, h, icon } from "../dom.js";
import { teamOf } from "../roles.js";
import { openSheet } from "../stage.js";
import { number, t } from "../words.js";
import { avatar } from "./avatar.js";
import { button } from "./controls.js";
import { openInvitation } from "./invite.js";
import { kept } from "./keeping.js";
import {
  addBotButton,
  addPersonButton,
  editPlayer,
  freeSeats,
  isSolo,
  mayRemove,
  notesOn,
  playersOf,
  presence,
  removePlayer,
} from "./people.js";
import { brassTray } from "./tray.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("../dom.js").Content} Content
 */

/**
 * For each size of table, the seats from the bottom round the left to the top, as percentages of
 * its width and height. Those on the right mirror them.
 * @type {Record<number, number[][]>}
 */
const PLACES = {
  6: [
    [50, 81],
    [16, 66],
    [16, 25],
    [50, 12],
  ],
  8: [
    [50, 81],
    [24, 77],
    [11, 46],
    [24, 15],
    [50, 12],
  ],
  10: [
    [50, 84],
    [25, 82],
    [11, 58.5],
    [11, 35],
    [25, 12],
    [50, 10],
  ],
};

/** The smallest table with this many seats, so that names have room. @param {number} seats */
const sizeFor = (seats) => (seats <= 6 ? 6 : seats <= 8 ? 8 : 10);

/** @param {number} size @param {number} place Clockwise from the bottom. */
function position(size, place) {
  const [x, y] = PLACES[size][Math.min(place, size - place)];
  return { x: `${place > size / 2 ? 100 - x : x}%`, y: `${y}%` };
}

/**
 * A tap changes a person on this phone, or lets the host remove a player.
 * @param {Visit} visit @param {Player} player
 */
function actionOn(visit, player) {
  if (visit.isOnThisPhone(player))
    return { name: "people.rename", mark: "pencil", act: editPlayer };
  if (mayRemove(visit, player))
    return { name: "people.remove_name", mark: "close", act: removePlayer };
  return null;
}

/** In seat order. @param {Room} room */
export const seatedPlayers = (room) =>
  playersOf(room).sort((a, b) => Number(a.seat) - Number(b.seat));

/** A long name gets smaller before it is cut. @param {Player} player */
export const namePlate = ({ name }) => h("b.plate", { style: { letters: name.length } }, bdi(name));

/** @param {Room} room @param {Player} player */
export function teamPin(room, player) {
  const team = teamOf(room, player.id);
  return !!team && h("span.pin.pin-team", { style: { hue: team * 72 }, "data-team": number(team) });
}

/**
 * @param {Visit} visit @param {Player} player @param {object} style
 * @param {ReturnType<typeof actionOn>} action @param {boolean} [isPicked]
 */
function takenSeat(visit, player, style, action, isPicked) {
  const mark = presence(player)?.picture ?? (player.id === visit.room.host && "deal");
  const props = action && {
    "data-do": action.name,
    "aria-label": t(action.name, { name: player.name }),
    "aria-pressed": isPicked,
    onclick: () => action.act(visit, player),
  };
  return h(
    "li.place",
    { key: player.id, "data-player": player.id, "data-mine": player.id === visit.me.player, style },
    h(
      action ? "button" : "div",
      props,
      avatar(player.avatar),
      mark && h("span.pin", null, icon(mark)),
      action && h("span.pin.pin-action", null, icon(action.mark)),
      teamPin(visit.room, player),
      namePlate(player),
    ),
    h("span.unseen", null, notesOn(visit, player)),
  );
}

/** @param {Visit} visit */
function openEmptySeat(visit) {
  const invite = () => openInvitation(visit.room.code);
  openSheet(
    "seat",
    () => t("lobby.empty_seat"),
    () => [
      !isSolo(visit) && button("invite", invite, { kind: "teal", icon: "share" }),
      addBotButton(visit),
      addPersonButton(visit),
      addPersonButton(visit) && kept(visit)?.phonelessButtons(visit),
    ],
  );
}

/** @param {Visit} visit */
function middleButton(visit) {
  if (isSolo(visit)) return null;
  if (visit.seat.onePhone) return addPersonButton(visit, "cream");
  const invite = () => openInvitation(visit.room.code);
  return button("invite", invite, { kind: "cream", icon: "share", label: t("lobby.invite") });
}

/**
 * The order of play is kept, and turned so that my seat is at the bottom. Partners are opposite.
 * @param {Visit} visit @param {Player[]} players @param {number} size
 */
function placesOf(visit, players, size) {
  const half = Math.ceil(players.length / 2);
  const gap = players.some(({ id }) => teamOf(visit.room, id)) ? size / 2 - half : 0;
  const taken = players.map((_, seat) => (seat < half ? seat : seat + gap));
  const mine = taken[players.findIndex(({ id }) => id === visit.me.player)] ?? 0;
  const free = Array.from({ length: size }, (_, place) => place).filter(
    (at) => !taken.includes(at),
  );
  return [...taken, ...free].map((place) => position(size, (place - mine + size) % size));
}

/** @param {number} size @param {Content} seats @param {Content} middle @param {Content} [emptySeats] */
function tableOf(size, seats, middle, emptySeats) {
  const [radius, stretch] = size === 10 ? [108, 32] : [88, 52];
  return h(
    "div.lobby-table",
    { "data-size": size },
    brassTray({ radius, stretch, color: "lobby" }),
    h("ul.people", { "aria-label": t("people") }, seats),
    emptySeats,
    h("div.middle", null, middle),
  );
}

/** @param {Visit} visit */
export function lobbyTable(visit) {
  const players = seatedPlayers(visit.room);
  const free = Math.max(freeSeats(visit.room), 0);
  const size = sizeFor(players.length + Math.min(free, 1));
  const places = placesOf(visit, players, size);
  const emptySeats = places.slice(players.length, players.length + free).map((style, index) =>
    h(
      "button.place.empty",
      {
        key: players.length + index,
        "data-do": "lobby.empty_seat",
        "aria-label": t("lobby.empty_seat"),
        // They all do the same, so a keyboard stops at one.
        tabindex: index > 0 && -1,
        style,
        onclick: () => openEmptySeat(visit),
      },
      icon("plus"),
    ),
  );
  return tableOf(
    size,
    players.map((one, seat) => takenSeat(visit, one, places[seat], actionOn(visit, one))),
    [h("b", null, t("lobby.here", { count: players.length })), middleButton(visit)],
    emptySeats,
  );
}

/**
 * The same table, where a tap picks a player.
 * @param {Visit} visit @param {string | undefined} picked @param {(player: Player) => void} pick
 * @param {Content} middle
 */
export function swappingTable(visit, picked, pick, middle) {
  const players = seatedPlayers(visit.room);
  const size = sizeFor(players.length);
  const places = placesOf(visit, players, size);
  const seats = players.map((one, seat) => {
    const action = { name: "arrange.pick", mark: "swap", act: () => pick(one) };
    return takenSeat(visit, one, places[seat], action, one.id === picked);
  });
  return tableOf(size, seats, middle);
}
