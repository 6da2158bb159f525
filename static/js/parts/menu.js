/** A room's menu: its code, the other sheets, this phone's preferences, and the way out. */

import { h } from "../dom.js";
import { openBundle } from "../open.js";
import { prefer, preferences } from "../preferences.js";
import { hasMatch, isWatching } from "../roles.js";
import { go } from "../site.js";
import { openSheet, redraw } from "../stage.js";
import { roomCode, t } from "../words.js";
import { hasPersianNumerals } from "./card.js";
import { button, confirmThen, setting, toggle } from "./controls.js";
import { openInvitation } from "./invite.js";
import { keepButton, kept } from "./keeping.js";
import { languageButton } from "./language-picker.js";
import { askToLeave } from "./leaving.js";
import { openLog } from "./log.js";
import { isSolo } from "./people.js";
import { openPeople } from "./room-settings.js";
import { openRules } from "./rules.js";
import { matchWaits, pauseButton } from "./waiting.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {string} title @param {string} hex */
export const hexBlock = (title, hex) =>
  h("p.hex", null, h("b", null, t(title)), h("code", { dir: "ltr" }, hex));

/**
 * @param {string} name @param {keyof import("../preferences.js").Preferences} key
 * @param {boolean} whenOn What is stored while the switch is on.
 */
function preference(name, key, whenOn) {
  const set = (/** @type {boolean} */ on) => {
    prefer({ [key]: on === whenOn });
    redraw();
  };
  return setting(name, toggle(!!preferences()[key] === whenOn, set));
}

/** @param {Visit} visit */
function menu(visit) {
  const { code, game, rules, phase, rounds, seed_hash } = visit.room;
  const question = [t("room.end.sure"), " ", phase === "playing" && t("room.end.round")];
  const askToEnd = () => confirmThen("room.end", question, () => visit.command("end"), "flag");
  const waits = matchWaits(visit.room);
  const transfer = () => openBundle("transfer", visit);
  return [
    h(
      "div.row",
      null,
      button("home", () => go(), { icon: "home" }),
      pauseButton(visit, "teal"),
    ),
    waits && h("p.tagline", null, waits),
    !(visit.seat.solo && isSolo(visit)) &&
      button("invite", () => openInvitation(code), {
        kind: "gold",
        icon: "share",
        label: [t("invite"), " ", roomCode(code)],
      }),
    h(
      "div.menu",
      null,
      keepButton(visit),
      kept(visit)?.menuButtons(visit),
      button("guide", () => openBundle("guide", game, rules), { icon: "book" }),
      button("rules", () => openRules(visit), { icon: "sliders" }),
      button("people", () => openPeople(visit), { icon: "people" }),
      button("log", () => openLog(visit), { icon: "list" }),
      rounds.length > 0 && button("replay", () => openBundle("replay", visit), { icon: "play" }),
      rounds.length > 0 &&
        !isWatching(visit) &&
        button("review", () => openBundle("review", visit), { icon: "chart" }),
      languageButton(),
      !visit.seat.tv && button("transfer", transfer, { icon: "phone" }),
    ),
    preference("large", "large", true),
    preference("sound", "quiet", false),
    hasPersianNumerals() && preference("numerals", "latinCards", false),
    seed_hash &&
      h(
        "details",
        null,
        h("summary", { "data-do": "seed" }, t("seed.fair")),
        hexBlock("seed.hash", seed_hash),
        h("small", null, t("seed.about")),
      ),
    h(
      "div.row",
      null,
      visit.isHost && hasMatch(visit.room) && button("room.end", askToEnd, { icon: "flag" }),
      button("room.leave", () => askToLeave(visit), { icon: "door" }),
    ),
  ];
}

/** @param {Visit} visit */
export const openMenu = (visit) =>
  openSheet(
    "menu",
    () => t("menu"),
    () => menu(visit),
  );
