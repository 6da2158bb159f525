/** Who is in the room, and what the host and each phone may do about it. */

import { gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { animalName, newcomer } from "../names.js";
import { isOwner, isShort, mayMoveOn, teamOf } from "../roles.js";
import { save } from "../saved.js";
import { closeSheet, openSheet } from "../stage.js";
import { winsOf } from "../standings.js";
import { listOf, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { button, confirmThen, iconButton } from "./controls.js";
import { levelPicker } from "./games.js";
import { openProfile } from "./naming.js";
import { mayStandIn } from "./waiting.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** Those who will be dealt in. @param {Room} room */
export const playersOf = (room) =>
  room.players.filter(({ watch, wants, left }) => !watch && !wants && !left);

/** @param {Room} room */
export const freeSeats = (room) => (gameOf(room.game)?.max_players ?? 0) - playersOf(room).length;

/** A game against bots, with nobody to invite or to talk to. @param {Visit} visit */
export function isSolo({ room, seat, me }) {
  const isAlone = room.players.every(({ id, bot }) => bot || id === me.player);
  return isAlone && !seat.tv && (!!seat.solo || room.phase !== "lobby");
}

/** Nothing, for a person who is here. @param {Player | undefined} player */
export function presence(player) {
  if (!player || player.left) return { picture: "door", word: "seat.left" };
  if (player.bot) return { picture: "bot", word: "seat.bot" };
  if (player.stand_in) return { picture: "bot", word: "seat.stand_in" };
  return player.online ? null : { picture: "moon", word: "seat.away" };
}

/**
 * A spectator's face is free. That of a player who has left is taken while the results show it.
 * @param {Room} room @param {string} [except] A player's id.
 */
const takenFaces = (room, except) => [
  ...room.players.filter(({ id, watch }) => id !== except && !watch).map((one) => one.avatar),
  ...room.avatars.filter((_, seat) => room.seats[seat] !== except),
];

/** What there is to say of a player beside the name. @param {Visit} visit @param {Player} player */
export function notesOn(visit, player) {
  const { id, bot, seat, total } = player;
  const wins = winsOf(visit, id) ?? 0;
  const score = visit.room.rules.target && (total ?? visit.table?.seats[seat ?? -1]?.score);
  const mark = presence(player);
  const team = teamOf(visit.room, id);
  const notes = [
    id === visit.me.player && t("people.you"),
    id === visit.room.host ? t("people.host") : id === visit.room.owner && t("people.owner"),
    !!team && t("seat.team", { team }),
    player.phone && t(visit.isOnThisPhone(player) ? "people.this_phone" : "people.shared_phone"),
    player.watch && t(player.absent ? "people.absent" : "people.watching"),
    player.eliminated && t("seat.out"),
    mark && t(mark.word),
    bot && t(`level.${bot}`),
    !!score && t("points", { count: Number(score) }),
    wins > 0 && t("wins", { count: wins }),
  ];
  return listOf(notes.filter(Boolean));
}

/** Only the owner removes somebody who is away. @param {Visit} visit @param {Player} player */
export const mayRemove = (visit, player) =>
  player.id !== visit.me.player &&
  player.id !== visit.room.owner &&
  !player.left &&
  ((player.online ? visit.isHost : isOwner(visit)) || visit.isOnThisPhone(player));

/** Somebody who was removed could come back in another browser. @param {Visit} visit @param {Player} player */
function offerLock(visit, player) {
  const lock = () => visit.command("moderate", { locked: true });
  confirmThen("room.lock", words("room.lock.offer", { name: bdi(player.name) }), lock, "lock");
}

/**
 * It asks first, unless the player is as easy to add again.
 * @param {Visit} visit @param {Player} player
 */
export function removePlayer(visit, player) {
  const remove = async () => {
    const isDone = await visit.command("remove", { player: player.id });
    if (isDone && !player.bot && !player.phone && !visit.room.locked) offerLock(visit, player);
  };
  if ((player.bot || visit.isOnThisPhone(player)) && visit.room.phase !== "playing") remove();
  else
    confirmThen("people.remove", words("people.remove.sure", { name: bdi(player.name) }), remove);
}

/** For a person on this phone. @param {Visit} visit @param {Player} player */
export function editPlayer(visit, player) {
  const current = () => visit.playerById(player.id) ?? player;
  /** @param {{name?: string, avatar?: Face}} changes @param {import("../saved.js").Saved} toSave */
  const change = async (changes, toSave) => {
    const isDone = await visit.command("rename", { player: player.id, ...changes });
    if (isDone && player.id === visit.me.player) save(toSave);
  };
  const remove = () => {
    closeSheet();
    removePlayer(visit, player);
  };
  openProfile({
    current,
    taken: () => takenFaces(visit.room, player.id),
    rename: (name) => change({ name: name || animalName(current().avatar) }, { name }),
    setFace: (face) => {
      const name = current().name === animalName(current().avatar) ? animalName(face) : undefined;
      change({ avatar: face, name }, { animal: face });
    },
    more: mayRemove(visit, player) && button("people.remove", remove, { icon: "close" }),
  });
}

/** @param {Visit} visit @param {Player} player */
export function personRow(visit, player) {
  const blanks = { name: player.name };
  const standIn = () => visit.command("stand_in", { player: player.id });
  return h(
    "li.person",
    { key: player.id, "data-player": player.id },
    avatar(player.avatar),
    h("span.who", null, h("b", null, bdi(player.name)), h("small", null, notesOn(visit, player))),
    visit.isOnThisPhone(player) &&
      iconButton("people.rename", "pencil", () => editPlayer(visit, player), { blanks }),
    mayStandIn(visit, player) && iconButton("people.stand_in", "bot", standIn, { blanks }),
    mayRemove(visit, player) &&
      iconButton("people.remove_name", "close", () => removePlayer(visit, player), { blanks }),
  );
}

/** @param {Visit} visit @param {string} [kind] */
export function addBotButton(visit, kind) {
  const add = (/** @type {string} */ level) => {
    save({ level });
    closeSheet();
    visit.command("add_bot", { level, ...newcomer(takenFaces(visit.room)) });
  };
  const askLevel = () =>
    openSheet(
      "bot",
      () => t("people.add_bot"),
      () => levelPicker(undefined, add),
    );
  const { room } = visit;
  const mayAdd = visit.isHost || (mayMoveOn(visit) && room.phase !== "playing" && isShort(room));
  return mayAdd && freeSeats(room) > 0 && button("people.add_bot", askLevel, { icon: "bot", kind });
}

/** One more person on this phone. @param {Visit} visit @param {string} [kind] */
export function addPersonButton(visit, kind) {
  const add = () => {
    closeSheet("seat");
    visit.command("add_local", newcomer(takenFaces(visit.room)));
  };
  return (
    playersOf(visit.room).some((one) => visit.isOnThisPhone(one)) &&
    freeSeats(visit.room) > 0 &&
    button("people.add_local", add, { icon: "phone", kind })
  );
}
