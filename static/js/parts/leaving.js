/** Leaving a room for good, also while the link is down. */

import { bdi } from "../dom.js";
import { Link } from "../link.js";
import { load } from "../load.js";
import { sayUnreachable } from "../open.js";
import { hasMatch, isOwner } from "../roles.js";
import { save, saved } from "../saved.js";
import { go } from "../site.js";
import { forgetSeat } from "../tickets.js";
import { allOf, t, words } from "../words.js";
import { confirmThen } from "./controls.js";
import { matchWaits } from "./waiting.js";

/** @typedef {import("../visit.js").Visit} Visit */

const PATIENCE_MS = 1500;

/** The tokens for which a link is at work. @type {Set<string>} */
const underWay = new Set();

/** @param {string} token */
const haveLeft = (token) =>
  save({ leaving: saved().leaving?.filter((seat) => seat.token !== token) });

/** Tells the rooms that could not be told at the time, as soon as they can be reached. */
export function finishLeaving() {
  for (const { code, token, forget } of saved().leaving ?? []) {
    if (underWay.has(token)) continue;
    underWay.add(token);
    const onStatus = () => ["no_seat", "no_room"].includes(link.status) && haveLeft(token);
    const link = new Link(code, token, () => {}, onStatus);
    link.send({ type: "leave", forget });
  }
}

/** @param {Visit} visit @param {boolean} [forget] At a kept table, their record is erased too. */
export async function leave({ seat: { code, token }, link, player }, forget) {
  forgetSeat(token);
  save({ leaving: [...(saved().leaving ?? []), { code, token, forget }] });
  const isDone = await Promise.race([
    link.send({ type: "leave", forget }).then((refusal) => !refusal),
    new Promise((done) => setTimeout(done, link.status === "up" ? PATIENCE_MS : 0)),
  ]);
  if (isDone) haveLeft(token);
  // Somebody who takes back a request may want to come in another way.
  go(player?.wants ? code : undefined);
  finishLeaving();
}

/** It says whom Leave takes, and what becomes of the room. @param {Visit} visit */
export function askToLeave(visit) {
  if (visit.room.title) return load("kept").then((kept) => kept.askToLeave(visit), sayUnreachable);
  const people = visit.room.players.filter(({ bot, wants }) => !bot && !wants);
  const here = people.filter((one) => visit.isOnThisPhone(one));
  const names = allOf(here.map(({ name }) => bdi(name)));
  const isLast = here.length === people.length;
  const sentences = [
    here.length > 1 ? words("room.leave.all", { names }) : t("room.leave.sure"),
    isLast ? t("room.leave.last") : isOwner(visit) && t("room.leave.owner"),
    hasMatch(visit.room) && t("room.leave.home"),
    matchWaits(visit.room),
  ];
  const question = sentences.map((sentence) => sentence && [sentence, " "]);
  confirmThen("room.leave", question, () => leave(visit), "door");
}
