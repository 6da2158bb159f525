/** Who is in the room, and what the host and each phone may do about it. */

import { gameOf } from "../api.js";
import { bdi, h, icon } from "../dom.js";
import { myName, offeredName } from "../names.js";
import { save, saved } from "../saved.js";
import { closeSheet, openSheet } from "../stage.js";
import { listOf, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { button, iconButton, setting, toggle } from "./controls.js";
import { levelPicker } from "./games.js";
import { askName } from "./naming.js";
import { presence } from "./seats.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit */
const takenNames = (visit) => visit.room.players.map(({ name }) => name);

/** Those who will be dealt in. @param {Room} room */
export const playersOf = (room) =>
  room.players.filter(({ watch, wants, left }) => !watch && !wants && !left);

/**
 * @param {string} name The key of the button's words.
 * @param {import("../dom.js").Content} question
 * @param {() => unknown} act
 */
export function confirmThen(name, question, act) {
  const yes = () => {
    closeSheet();
    act();
  };
  openSheet(
    "confirm",
    () => t(name),
    () => [
      h("p", null, question),
      h(
        "div.row",
        null,
        button("cancel", () => closeSheet()),
        button("confirm", yes, { kind: "danger", label: t(name) }),
      ),
    ],
  );
}

/** @param {Visit} visit @param {Player} player */
function rename(visit, { id, name }) {
  askName(name, (typed) => {
    const isMe = id === visit.me.player;
    if (isMe) save({ name: typed });
    visit.command("rename", {
      player: id,
      name: typed || (isMe ? myName() : offeredName(takenNames(visit))),
    });
  });
}

/** @param {Visit} visit @param {Player} player */
function personRow(visit, player) {
  const { id, name, bot, wins } = player;
  const isMe = id === visit.me.player;
  const isHere = visit.isOnThisPhone(player);
  const score = visit.room.rules.target && visit.table?.seats[player.seat ?? -1]?.score;
  const notes = [
    isMe && t("people.you"),
    id === visit.room.host && t("people.host"),
    player.phone && t(isHere ? "people.this_phone" : "people.shared_phone"),
    player.watch && t("people.watching"),
    player.eliminated && t("seat.out"),
    presence(player) && t(String(presence(player)?.word)),
    bot && t(`level.${bot}`),
    !!score && t("points", { count: Number(score) }),
    wins > 0 && t("wins", { count: wins }),
  ];
  const remove = () => visit.command("remove", { player: id });
  const askToRemove = () =>
    confirmThen("people.remove", words("people.remove.sure", { name: bdi(name) }), remove);
  return h(
    "li",
    { key: id, "data-player": id },
    avatar(name),
    h(
      "span.who",
      null,
      h("b", null, bdi(name), id === visit.room.host && icon("crown")),
      h("small", null, listOf(notes.filter(Boolean))),
    ),
    isHere &&
      iconButton("people.rename", "pencil", () => rename(visit, player), { blanks: { name } }),
    !isMe &&
      !player.left &&
      (isHere || visit.isHost) &&
      iconButton(
        "people.remove_name",
        "close",
        (bot || isHere) && visit.room.phase !== "playing" ? remove : askToRemove,
        { blanks: { name } },
      ),
  );
}

/** @param {Visit} visit */
function openBotLevels(visit) {
  const add = (/** @type {string} */ level) => {
    save({ level });
    closeSheet();
    visit.command("add_bot", { level, name: offeredName(takenNames(visit)) });
  };
  openSheet(
    "bot",
    () => t("people.add_bot"),
    () => levelPicker(saved().level, add),
  );
}

/** @param {Visit} visit */
export function people(visit) {
  const { room, player } = visit;
  const hasRoom = playersOf(room).length < (gameOf(room.game)?.max_players ?? 0);
  const addLocal = () => visit.command("add_local", { name: offeredName(takenNames(visit)) });
  return [
    h(
      "ul.people",
      null,
      room.players.filter(({ wants }) => !wants).map((one) => personRow(visit, one)),
    ),
    hasRoom &&
      h(
        "div.row",
        null,
        visit.isHost && button("people.add_bot", () => openBotLevels(visit), { icon: "bot" }),
        !player?.watch && button("people.add_local", addLocal, { icon: "phone" }),
      ),
  ];
}

/** @param {Visit} visit */
export function roomSettings(visit) {
  const { room, player } = visit;
  const isInRound = room.phase === "playing" && player?.seat !== null;
  return [
    !isInRound &&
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

/** Someone asks the host for an away seat. @param {Visit} visit */
export function seatRequest(visit) {
  const asker = visit.isHost && visit.room.players.find(({ wants }) => wants);
  if (!asker) return null;
  const answer = (/** @type {string} */ type) => () => visit.command(type, { player: asker.id });
  return h(
    "div.request.paper",
    { role: "alert" },
    h(
      "p",
      null,
      words("reclaim.request", {
        name: h("b", null, bdi(visit.playerById(asker.wants)?.name ?? "")),
      }),
    ),
    h(
      "div.row",
      null,
      button("reclaim.refuse", answer("remove")),
      button("reclaim.approve", answer("approve"), { kind: "good" }),
    ),
  );
}
