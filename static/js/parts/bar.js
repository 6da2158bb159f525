/** The slim bar over every screen of a room, and its menu. */

import { h } from "../dom.js";
import { forgetSeat, save, saved } from "../saved.js";
import { go } from "../site.js";
import { openSheet, redraw, redrawIn } from "../stage.js";
import { digits, roomCode, t } from "../words.js";
import { chatButton } from "./chat.js";
import { button, iconButton, setting, toggle } from "./controls.js";
import { languageButtons, openGuide, openReplay } from "./games.js";
import { openInvitation } from "./invite.js";
import { openLog } from "./log.js";
import { confirmThen, people, roomSettings } from "./people.js";
import { openRules } from "./rules.js";

/** @typedef {import("../visit.js").Visit} Visit */

const LEAVE_PATIENCE_MS = 1500;

/**
 * With the link down the player still gets out, and their seat is simply away.
 * @param {Visit} visit
 */
export async function leave(visit) {
  forgetSeat(visit.seat.code);
  await Promise.race([
    visit.link.send({ type: "leave" }),
    new Promise((done) => setTimeout(done, LEAVE_PATIENCE_MS)),
  ]);
  go();
}

/** @param {Visit} visit */
function menu(visit) {
  const { code, game, rules, phase, rounds } = visit.room;
  const openPeople = () =>
    openSheet(
      "people",
      () => t("people"),
      () => [people(visit), roomSettings(visit)],
    );
  const setSound = (/** @type {boolean} */ on) => {
    save({ quiet: !on });
    redraw();
  };
  const askToEnd = () => confirmThen("room.end", t("room.end.sure"), () => visit.command("end"));
  const askToLeave = () => confirmThen("room.leave", t("room.leave.sure"), () => leave(visit));
  return [
    h(
      "div.menu",
      null,
      button("guide", () => openGuide(game, rules), { icon: "book" }),
      button("rules", () => openRules(visit), { icon: "sliders" }),
      button("people", openPeople, { icon: "people" }),
      button("invite", () => openInvitation(code), { icon: "share" }),
      button("log", () => openLog(visit), { icon: "list" }),
      rounds.length > 0 && button("replay", () => openReplay(visit), { icon: "play" }),
      languageButtons(),
    ),
    setting("sound", toggle(!saved().quiet, setSound)),
    h(
      "div.row",
      null,
      visit.isHost &&
        (phase === "playing" || phase === "round_over") &&
        button("room.end", askToEnd, { icon: "close" }),
      button("room.leave", askToLeave, { icon: "door" }),
    ),
  ];
}

/** @param {Visit} visit @param {number} ms */
function roundClock(visit, ms) {
  const left = Math.max(0, visit.heardAt + ms - performance.now());
  if (left) redrawIn(left % 1000 || 1000);
  const seconds = Math.ceil(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("bdo.round-clock", { dir: "ltr", role: "timer" }, digits(text));
}

/** @param {Visit} visit */
export function bar(visit) {
  const { room, table } = visit;
  const openMenu = () =>
    openSheet(
      "menu",
      () => t("menu"),
      () => menu(visit),
    );
  return h(
    "header.bar",
    null,
    table
      ? [
          h(
            "button.bar-code",
            { onclick: () => openInvitation(room.code) },
            h("span.unseen", null, t("room.code")),
            roomCode(room.code),
          ),
          h(
            "button.bar-round",
            { "data-do": "rules", onclick: () => openRules(visit) },
            t("bar.round", { game: t(`game.${room.game}`), round: table.round }),
            room.seed_hash && h("code", { dir: "ltr" }, `#${room.seed_hash.slice(0, 12)}`),
          ),
          room.phase === "playing" &&
            table.round_ms_left !== undefined &&
            roundClock(visit, table.round_ms_left),
        ]
      : h("span.wordmark", null, t("app.name")),
    chatButton(visit),
    iconButton("menu", "menu", openMenu),
  );
}
