/** The first screen: three ways to play, a field for a room code, and the way in for a TV. */

import { api, gameOf } from "../api.js";
import { h, icon } from "../dom.js";
import { carpetOf, DEFAULT_GAME } from "../games/index.js";
import { myself, newcomer } from "../names.js";
import { cardFan } from "../parts/card.js";
import { button, choices, iconButton, textForm } from "../parts/controls.js";
import { gamePicker, languageButtons, levelPicker, openGuide } from "../parts/games.js";
import { nameTag } from "../parts/naming.js";
import { footer, sunburst, wordmark } from "../parts/ornaments.js";
import { save, saved, savedSeat } from "../saved.js";
import { codesIn, go } from "../site.js";
import { closeSheet, openSheet, redraw, show, toast } from "../stage.js";
import { listOf, number, roomCode, t, words } from "../words.js";
import { attempt, isBusy, join, openWith, takeSeat } from "./door.js";

const RECENT_MS = 12 * 3600 * 1000;

function chosen() {
  const { game = DEFAULT_GAME, bots = 2, level = "normal" } = saved();
  const maxBots = (gameOf(game)?.max_players ?? 10) - 1;
  return { game, level, maxBots, bots: Math.min(bots, maxBots) };
}

/** @param {import("../saved.js").Saved} changes */
function choose(changes) {
  save(changes);
  redraw();
}

const tvGuest = () => ({ name: t("tv"), watch: true });

/**
 * @param {string} way @param {import("./door.js").SeatKind} kind
 * @param {Command[]} commands What the new room is told first.
 */
function makeRoom(way, kind, commands = []) {
  attempt(way, async () => {
    const maker = kind.tv ? tvGuest() : myself();
    const seat = await api("rooms", { body: { ...maker, game: chosen().game } });
    openWith(seat.code, commands);
    takeSeat(seat, kind);
  });
}

/**
 * The commands that fill some more seats.
 * @param {number} count @param {{type: "add_bot", level: string} | {type: "add_local"}} command
 */
function addPlayers(count, command) {
  const taken = [String(myself().avatar)];
  return Array.from({ length: count }, () => {
    const player = newcomer(taken);
    taken.push(String(player.avatar));
    return { ...command, ...player };
  });
}

function playComputer() {
  const { bots, level } = chosen();
  const addBots = addPlayers(bots, { type: "add_bot", level });
  makeRoom("home.computer", { solo: true }, [...addBots, { type: "start" }]);
}

const sharePhone = () =>
  makeRoom("home.phone", { onePhone: true }, addPlayers(1, { type: "add_local" }));

function computerSheet() {
  const { bots, level, maxBots } = chosen();
  const counts = Array.from({ length: maxBots }, (_, index) => index + 1);
  const play = () => {
    closeSheet();
    playComputer();
  };
  return [
    h("h3", null, t("home.bots")),
    choices("home.bots", counts, bots, number, (bots) => choose({ bots })),
    h("h3", null, t("level")),
    levelPicker(level, (level) => choose({ level })),
    button("home.deal", play, { kind: "gold.large", icon: "deal" }),
  ];
}

/**
 * A field for a code, or for any pasted text that holds one.
 * @param {string} name @param {Parameters<typeof textForm>[1]} action
 * @param {(code: string) => Promise<unknown>} enter For a room in which this browser has no seat.
 */
const codeForm = (name, action, enter) =>
  textForm(name, action, { inputmode: "numeric", enterkeyhint: "go", dir: "ltr" }, (text) => {
    const codes = codesIn(text);
    if (!codes.length) toast(t("home.short_code"));
    else if (codes.length > 1)
      toast(words("home.many_codes", { codes: listOf(codes.slice(0, 3).map(roomCode)) }));
    else if (savedSeat(codes[0])) go(codes[0]);
    else attempt(name, () => enter(codes[0]));
  });

/** Straight to a seat, unless there is something to decide at the door. @param {string} code */
async function enterAsPlayer(code) {
  /** @type {RoomSummary} */
  const room = await api(`rooms/${code}`);
  if (room.phase !== "lobby" || room.locked || room.away.length) go(code);
  else await join(code, room.avatars).catch(() => go(code));
}

/** @param {string} code */
const enterAsTv = async (code) =>
  takeSeat(await api(`rooms/${code}/players`, { body: tvGuest() }), { tv: true });

const tvSheet = () => [
  h("p", null, t("home.tv.about")),
  button("home.tv.new", () => makeRoom("home.tv.new", { tv: true }), {
    kind: "gold.large",
    icon: "tv",
  }),
  h("h3", null, t("home.tv.watch")),
  codeForm("home.tv.code", { label: t("home.tv.show"), icon: "eye", kind: "teal" }, enterAsTv),
];

/**
 * @param {string} name @param {string} picture @param {string} note @param {() => unknown} onclick
 */
const way = (name, picture, note, onclick, kind = "cream") =>
  button(name, onclick, {
    kind: `way.${kind}`,
    picture: icon(picture),
    label: [h("b", null, t(name)), h("small", null, note)],
    "data-taken": isBusy(name),
  });

function home() {
  const { game, bots, level } = chosen();
  const last = saved().seats?.find(({ at }) => Date.now() - at < RECENT_MS);
  const adjust = () => openSheet("computer", () => t("home.computer"), computerSheet);
  const openTv = () => openSheet("tv", () => t("home.tv.title"), tvSheet);
  const playOnline = () => makeRoom("home.online", {});
  const opponents = t("home.computer.about", { count: bots, level: t(`level.${level}`) });
  return h(
    "main.screen.home",
    { "data-game": game, style: carpetOf(game) },
    h(
      "div.entrance",
      null,
      h(
        "div.top-row",
        null,
        button("guide", () => openGuide(game), { kind: "quiet", icon: "book" }),
        button("home.tv", openTv, { kind: "quiet", icon: "tv", label: t("tv") }),
        languageButtons("quiet"),
      ),
      h(
        "div.welcome",
        null,
        h(
          "div.hero",
          null,
          sunburst(),
          cardFan(["green-reverse", "blue-draw2", "wild", "yellow-skip", "red-1"]),
        ),
        h("h1", { tabindex: -1 }, wordmark()),
        nameTag(),
      ),
      h(
        "div.column",
        null,
        last &&
          button("home.return", () => go(last.code), {
            kind: "teal",
            icon: "play",
            label: last.solo
              ? t("home.resume")
              : words("home.return", { code: roomCode(last.code) }),
          }),
        gamePicker(game, (game) => choose({ game })),
        way("home.online", "people", t("home.online.about"), playOnline, "gold"),
        h(
          "div.way-pair",
          null,
          way("home.computer", "bot", opponents, playComputer),
          iconButton("home.adjust", "sliders", adjust),
        ),
        way("home.phone", "phone", t("home.phone.about"), sharePhone),
      ),
    ),
    footer(
      codeForm("room.code", { label: t("door.join"), icon: "play", kind: "teal" }, enterAsPlayer),
    ),
  );
}

export const showHome = () => show(home);
