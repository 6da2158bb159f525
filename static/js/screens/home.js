/** The first screen: three ways to play, and a field for a room code. */

import { api, gameOf } from "../api.js";
import { h, icon } from "../dom.js";
import { myName, offeredName } from "../names.js";
import { cardFan } from "../parts/card.js";
import { button, choices, iconButton, textForm } from "../parts/controls.js";
import { gamePicker, languageButtons, levelPicker, openGuide } from "../parts/games.js";
import { nameTag } from "../parts/naming.js";
import { save, saved, savedSeat } from "../saved.js";
import { go, readCode } from "../site.js";
import { closeSheet, openSheet, redraw, show, toast } from "../stage.js";
import { number, roomCode, t, words } from "../words.js";
import { attempt, isBusy, join, openWith, takeSeat } from "./door.js";

const SHORTEST_CODE = 6;
const RECENT_MS = 12 * 3600 * 1000;

function chosen() {
  const { game = "classic", bots = 2, level = "normal" } = saved();
  const most = (gameOf(game)?.max_players ?? Infinity) - 1;
  return { game, level, most, bots: Math.min(bots, most) };
}

/** @param {import("../saved.js").Saved} changes */
function choose(changes) {
  save(changes);
  redraw();
}

/** @param {string} way @param {object[]} commands What the new room is told first. */
function host(way, commands) {
  attempt(way, async () => {
    const seat = await api("rooms", { body: { name: myName(), game: chosen().game } });
    openWith(seat.code, commands);
    takeSeat(seat, way === "home.phone");
  });
}

function playComputer() {
  const { bots, level } = chosen();
  const names = [myName()];
  while (names.length <= bots) names.push(offeredName(names));
  host("home.computer", [
    ...names.slice(1).map((name) => ({ type: "add_bot", level, name })),
    { type: "start" },
  ]);
}

function computerSheet() {
  const { bots, level, most } = chosen();
  const counts = Array.from({ length: Math.min(most, 9) }, (_, index) => index + 1);
  const play = () => {
    closeSheet();
    playComputer();
  };
  return [
    h("h3", null, t("home.bots")),
    choices("home.bots", counts, bots, number, (bots) => choose({ bots })),
    h("h3", null, t("level")),
    levelPicker(level, (level) => choose({ level })),
    button("home.deal", play, { kind: "gold" }),
  ];
}

/** Straight to a seat, unless there is something to decide at the door. @param {string} text */
function enterCode(text) {
  const code = readCode(text);
  if (code.length < SHORTEST_CODE) return toast(t("home.short_code"));
  if (savedSeat(code)) return go(code);
  attempt("room.code", async () => {
    /** @type {RoomSummary} */
    const room = await api(`rooms/${code}`);
    if (room.phase !== "lobby" || room.locked || room.away.length) go(code);
    else await join(code, {}).catch(() => go(code));
  });
}

/**
 * @param {string} name
 * @param {string} picture
 * @param {string} note
 * @param {() => unknown} onclick
 */
const way = (name, picture, note, onclick) =>
  h(
    "button.way",
    { key: name, "data-do": name, "data-taken": isBusy(name), onclick },
    icon(picture),
    h("span", null, h("b", null, t(name)), h("small", null, note)),
  );

function home() {
  const { game, bots, level } = chosen();
  const last = saved().seats?.find(({ at }) => Date.now() - at < RECENT_MS);
  const adjust = () => openSheet("computer", () => t("home.computer"), computerSheet);
  return h(
    "main.screen.home",
    { "data-game": game },
    h(
      "div.top-row",
      null,
      button("guide", () => openGuide(game), { kind: "quiet", icon: "book" }),
      languageButtons(),
    ),
    h(
      "div.hero",
      null,
      cardFan(["green-reverse", "blue-draw2", "wild", "yellow-skip", "red-1"]),
      h("h1.wordmark", { tabindex: -1 }, t("app.name")),
    ),
    h(
      "div.column",
      null,
      nameTag(),
      gamePicker(game, (game) => choose({ game })),
      way("home.online", "people", t("home.online.about"), () => host("home.online", [])),
      h(
        "div.way-pair",
        null,
        way(
          "home.computer",
          "bot",
          t("home.computer.about", { count: bots, level: t(`level.${level}`) }),
          playComputer,
        ),
        iconButton("home.adjust", "sliders", adjust),
      ),
      way("home.phone", "phone", t("home.phone.about"), () =>
        host("home.phone", [{ type: "add_local", name: offeredName([myName()]) }]),
      ),
      textForm(
        "room.code",
        t("door.join"),
        { inputmode: "numeric", enterkeyhint: "go", dir: "ltr" },
        enterCode,
      ),
      last &&
        button("home.return", () => go(last.code), {
          kind: "quiet",
          label: words("home.return", { code: roomCode(last.code) }),
        }),
    ),
  );
}

export const showHome = () => show(home);
