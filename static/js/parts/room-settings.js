/** The settings of a room: watching, the lock, the chat and its owner. Also the sheet of players. */

import { bdi, h } from "../dom.js";
import { isOwner } from "../roles.js";
import { openSheet } from "../stage.js";
import { t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { button, confirmThen, setting, toggle } from "./controls.js";
import { addBotButton, addPersonButton, personRow } from "./people.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit */
function handOverButton(visit) {
  const others = () =>
    visit.room.players.filter(
      ({ id, bot, phone, wants }) => !bot && !phone && !wants && id !== visit.me.player,
    );
  /** @param {Player} player */
  const choice = ({ id, name, avatar: face }) => {
    const give = () => visit.command("hand_over", { player: id });
    const question = words("room.hand_over.sure", { name: bdi(name) });
    return button(
      "room.hand_over.to",
      () => confirmThen("room.hand_over", question, give, "crown"),
      {
        key: id,
        picture: avatar(face),
        label: bdi(name),
      },
    );
  };
  const open = () =>
    openSheet(
      "hand_over",
      () => t("room.hand_over"),
      () => [h("p", null, t("room.hand_over.about")), others().map(choice)],
    );
  return isOwner(visit) && others().length > 0 && button("room.hand_over", open, { icon: "crown" });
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
      !!room.removed &&
        button("room.readmit", () => visit.command("moderate", { readmit: true }), {
          icon: "door",
          label: t("room.readmit", { count: room.removed }),
        }),
    ],
    handOverButton(visit),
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
