/** Who is in the room, and what the host and each phone may do about it. */

import { gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { animalName, newcomer } from "../names.js";
import { save } from "../saved.js";
import { closeSheet, openSheet } from "../stage.js";
import { listOf, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { button, confirmThen, iconButton, setting, toggle } from "./controls.js";
import { levelPicker } from "./games.js";
import { openProfile } from "./naming.js";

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
  const { id, bot, wins } = player;
  const score = visit.room.rules.target && visit.table?.seats[player.seat ?? -1]?.score;
  const mark = presence(player);
  const notes = [
    id === visit.me.player && t("people.you"),
    id === visit.room.host && t("people.host"),
    player.phone && t(visit.isOnThisPhone(player) ? "people.this_phone" : "people.shared_phone"),
    player.watch && t("people.watching"),
    player.eliminated && t("seat.out"),
    mark && t(mark.word),
    bot && t(`level.${bot}`),
    !!score && t("points", { count: Number(score) }),
    wins > 0 && t("wins", { count: wins }),
  ];
  return listOf(notes.filter(Boolean));
}

/** @param {Visit} visit @param {Player} player */
export const mayRemove = (visit, player) =>
  player.id !== visit.me.player && !player.left && (visit.isHost || visit.isOnThisPhone(player));

/**
 * It asks first, unless the player is as easy to add again.
 * @param {Visit} visit @param {Player} player
 */
export function removePlayer(visit, player) {
  const remove = () => visit.command("remove", { player: player.id });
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
  return h(
    "li.person",
    { key: player.id, "data-player": player.id },
    avatar(player.avatar),
    h("span.who", null, h("b", null, bdi(player.name)), h("small", null, notesOn(visit, player))),
    visit.isOnThisPhone(player) &&
      iconButton("people.rename", "pencil", () => editPlayer(visit, player), { blanks }),
    mayRemove(visit, player) &&
      iconButton("people.remove_name", "close", () => removePlayer(visit, player), { blanks }),
  );
}

/** @param {Visit} visit */
export function addBotButton(visit) {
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
  return (
    visit.isHost && freeSeats(visit.room) > 0 && button("people.add_bot", askLevel, { icon: "bot" })
  );
}

/** One more person on this phone. @param {Visit} visit @param {string} [kind] */
export function addPersonButton(visit, kind) {
  const add = () => {
    closeSheet("seat");
    visit.command("add_local", newcomer(takenFaces(visit.room)));
  };
  return (
    !visit.player?.watch &&
    freeSeats(visit.room) > 0 &&
    button("people.add_local", add, { icon: "phone", kind })
  );
}

/** @param {Visit} visit */
export function roomSettings(visit) {
  const { room, player } = visit;
  const isInRound = room.phase === "playing" && player?.seat !== null;
  return [
    !isInRound &&
      !visit.seat.tv &&
      setting(
        "room.watch",
        toggle(!!player?.watch, (watch) => visit.command("watch", { watch })),
      ),
    visit.isHost && [
      setting(
        "room.lock",
        toggle(room.locked, (locked) => visit.command("moderate", { locked })),
      ),
      setting(
        "room.chat",
        toggle(room.chat, (chat) => visit.command("moderate", { chat })),
      ),
    ],
  ];
}

/** @param {Visit} visit */
export const openPeople = (visit) =>
  openSheet(
    "people",
    () => t("people"),
    () => [
      h(
        "ul.people.column",
        null,
        visit.room.players.filter(({ wants }) => !wants).map((one) => personRow(visit, one)),
      ),
      h("div.row", null, addBotButton(visit), addPersonButton(visit)),
      roomSettings(visit),
    ],
  );

/** Someone asks the host for an away seat. @param {Visit} visit */
export function seatRequest(visit) {
  const asker = visit.isHost && visit.room.players.find(({ wants }) => wants);
  if (!asker) return null;
  const owner = visit.playerById(asker.wants);
  const answer = (/** @type {"remove" | "approve"} */ type) => () =>
    visit.command(type, { player: asker.id });
  return h(
    "div.request.panel.paper",
    { role: "alert" },
    h(
      "div.person",
      null,
      avatar(owner?.avatar),
      h("p", null, words("reclaim.request", { name: h("b", null, bdi(owner?.name ?? "")) })),
    ),
    h(
      "div.row",
      null,
      button("reclaim.refuse", answer("remove"), { icon: "close" }),
      button("reclaim.approve", answer("approve"), { kind: "good", icon: "check" }),
    ),
  );
}
