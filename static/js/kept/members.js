/** The members of a kept table, and the two ways of leaving it. */

import { bdi, h } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { button, confirmThen, iconButton } from "../parts/controls.js";
import { leave } from "../parts/leaving.js";
import { isOwner } from "../roles.js";
import { go } from "../site.js";
import { closeSheet, openSheet } from "../stage.js";
import { allOf, listOf, t, words } from "../words.js";
import { standingsOf } from "./follow.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("../generated/protocol.js").Member} Member
 */

const PATIENCE_MS = 1500;

/** @param {Visit} visit @returns {Member[]} */
function membersOf(visit) {
  const { players = [], spectators = [] } = standingsOf(visit).value ?? {};
  return [...players, ...spectators];
}

/** @param {Visit} visit */
export function memberList(visit) {
  /** @param {Member} member */
  function row({ id, name, avatar: face }) {
    const erase = () => visit.command("remove", { player: id, forget: true });
    const ask = () =>
      confirmThen("kept.erase", words("kept.forget.sure", { names: bdi(name) }), erase);
    const notes = [
      id === visit.me.player && t("people.you"),
      id === visit.room.owner && t("people.owner"),
      t(visit.playerById(id)?.online ? "standings.here" : "standings.away"),
    ];
    return h(
      "li.person",
      { key: id, "data-member": id },
      avatar(face),
      h("span.who", null, h("b", null, bdi(name)), h("small", null, listOf(notes.filter(Boolean)))),
      isOwner(visit) &&
        id !== visit.me.player &&
        iconButton("kept.erase_name", "close", ask, { blanks: { name } }),
    );
  }
  const members = membersOf(visit);
  return [
    h("h3", null, t("kept.members", { count: members.length })),
    h("ul.people.column", null, members.map(row)),
  ];
}

/** Somebody who plays on another's phone gets their record back by name. @param {Visit} visit */
export const phonelessButtons = (visit) =>
  membersOf(visit)
    .filter(({ id, has_phone }) => !has_phone && !visit.playerById(id))
    .map(({ id, name, avatar: face }) => {
      const add = () => {
        closeSheet("seat");
        visit.command("add_local", { name });
      };
      return button("kept.add_local", add, {
        key: id,
        picture: avatar(face),
        label: words("kept.add_local", { name: bdi(name) }),
      });
    });

/** The seat stays in this browser. If the link is down, the table sees them go anyway. @param {Visit} visit */
async function goHome({ link }) {
  closeSheet();
  const patience = new Promise((done) => setTimeout(done, link.status === "up" ? PATIENCE_MS : 0));
  await Promise.race([link.send({ type: "leave" }), patience]);
  go();
}

/** @param {Visit} visit */
function askToLeaveForGood(visit) {
  const here = visit.room.players.filter((one) => visit.isOnThisPhone(one));
  const names = allOf(here.map(({ name }) => bdi(name)));
  const isLast = membersOf(visit).length === here.length;
  const question = [
    words("kept.forget.sure", { names }),
    " ",
    isLast ? t("kept.forget.last") : isOwner(visit) && t("kept.forget.owner"),
  ];
  confirmThen("kept.forget", question, () => leave(visit, true), "door");
}

/** @param {Visit} visit */
export const askToLeave = (visit) =>
  openSheet(
    "leave",
    () => t("room.leave"),
    () => [
      h("p", null, t("kept.go_home.about")),
      button("kept.go_home", () => goHome(visit), { kind: "gold", icon: "home" }),
      button("kept.forget", () => askToLeaveForGood(visit), { icon: "door" }),
    ],
  );
