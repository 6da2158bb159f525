/** The first screen: three ways to play, a field for a room code, and the way in for a TV. */

import { api, gameOf } from "../api.js";
import { h, icon } from "../dom.js";
import { attempt, enter, isBusy, join, openWith, takeSeat } from "../entering.js";
import { carpetOf, DEFAULT_GAME } from "../games/index.js";
import { load } from "../load.js";
import { myself, newcomer } from "../names.js";
import { openBundle } from "../open.js";
import { avatar } from "../parts/avatar.js";
import { cardFan } from "../parts/card.js";
import { button, iconButton, textForm } from "../parts/controls.js";
import { gamePicker } from "../parts/games.js";
import { languageButton } from "../parts/language-picker.js";
import { lookUpMyGames, myGames } from "../parts/my-games.js";
import { nameTag } from "../parts/naming.js";
import { footer, sunburst, wordmark } from "../parts/ornaments.js";
import { save, saved } from "../saved.js";
import { codesIn, go } from "../site.js";
import { nextRival, RIVALS } from "../solo/rungs.js";
import { openSheet, redraw, show, toast } from "../stage.js";
import { keyOf, noteKey } from "../tables.js";
import { savedSeat } from "../tickets.js";
import { listOf, roomCode, t, words } from "../words.js";

export function chosen() {
  const { game = DEFAULT_GAME, bots = 2, level = "normal" } = saved();
  const maxBots = (gameOf(game)?.max_players ?? 10) - 1;
  const rules = saved().rules?.[game] ?? {};
  return { game, level, rules, maxBots, bots: Math.min(bots, maxBots) };
}

/** @param {import("../saved.js").Saved} changes */
export function choose(changes) {
  save(changes);
  redraw();
}

const tvGuest = () => ({ name: t("tv"), watch: true });

/**
 * @param {string} way @param {import("../entering.js").SeatKind} kind
 * @param {Command[]} commands What the new room is told first.
 * @param {object} [more] For the request. @param {() => void} [onMade]
 */
export function makeRoom(way, kind, commands = [], more = {}, onMade = undefined) {
  /** @param {string | undefined} password */
  async function make(password) {
    const maker = kind.tv ? tvGuest() : myself();
    const seat = await api("rooms", { body: { ...maker, game: chosen().game, ...more, password } });
    onMade?.();
    openWith(seat.code, commands);
    takeSeat(seat, kind);
  }
  attempt(way, () =>
    make(saved().password).catch(async (refusal) => {
      if (refusal.code !== "password_needed") throw refusal;
      (await load("password")).ask(make);
    }),
  );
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

export function playComputer() {
  const { bots, level, rules } = chosen();
  const { pace } = saved();
  const options = { ...rules, ...(pace && { bot_pace: pace }) };
  const addBots = addPlayers(bots, { type: "add_bot", level });
  makeRoom("home.computer", { solo: true }, [...addBots, { type: "start" }], { options });
}

const sharePhone = () =>
  makeRoom("home.phone", { onePhone: true }, addPlayers(1, { type: "add_local" }));

/**
 * A field for a code, or for any pasted text that holds one.
 * @param {string} name @param {Parameters<typeof textForm>[1]} action
 * @param {(code: string) => Promise<unknown>} getIn For a room in which this browser has no seat.
 */
const codeForm = (name, action, getIn) =>
  textForm(name, action, { inputmode: "numeric", enterkeyhint: "go", dir: "ltr" }, (text) => {
    const codes = codesIn(text);
    if (codes.length === 1) noteKey(codes[0], text);
    if (!codes.length) toast(t("home.short_code"));
    else if (codes.length > 1)
      toast(words("home.many_codes", { codes: listOf(codes.slice(0, 3).map(roomCode)) }));
    else if (savedSeat(codes[0])) go(codes[0]);
    else attempt(name, () => getIn(codes[0]));
  });

/** Straight to a seat, unless there is something to decide at the door. @param {string} code */
async function enterAsPlayer(code) {
  /** @type {RoomSummary} */
  const room = await api(`rooms/${code}`, { key: keyOf(code) });
  if (room.kept || room.phase !== "lobby" || room.locked || room.away.length) go(code);
  else await join(code, room.avatars).catch(() => go(code));
}

/** @param {string} code */
const enterAsTv = (code) => enter(code, tvGuest(), { tv: true });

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

/** It is on offer until this browser has opened it, or has sat at a table. */
const lessonOffer = () =>
  !saved().lesson &&
  !saved().seats &&
  button("home.lesson", () => openBundle("lesson"), { kind: "teal.lesson-offer", icon: "book" });

const ladderWay = () =>
  button("home.ladder", () => openBundle("ladder"), {
    kind: "way.cream.ladder-way",
    picture: avatar(nextRival().avatar),
    label: [
      h("b", null, t("home.ladder")),
      h(
        "small",
        null,
        t("home.ladder.about", { count: RIVALS.indexOf(nextRival()) + 1, all: RIVALS.length }),
      ),
    ],
  });

function home() {
  const { game, bots, level, rules } = chosen();
  const adjust = () => openBundle("computer");
  const games = myGames();
  const openTv = () => openSheet("tv", () => t("home.tv.title"), tvSheet);
  const playOnline = () => makeRoom("home.online", {});
  const opponents = [
    t("home.computer.about", { count: bots, level: t(`level.${level}`) }),
    Object.keys(rules).length > 0 && t("home.own_rules"),
  ]
    .filter(Boolean)
    .join(t("comma"));
  return h(
    "main.screen.home",
    { "data-game": game, "data-busy": !!games.latest, style: carpetOf(game) },
    h(
      "div.entrance",
      null,
      h(
        "div.top-row",
        null,
        button("guide", () => openBundle("guide", game), { kind: "quiet", icon: "book" }),
        button("home.tv", openTv, { kind: "quiet", icon: "tv", label: t("tv") }),
        languageButton("quiet"),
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
        h("div.beside", null, nameTag(), lessonOffer()),
      ),
      h(
        "div.column",
        null,
        games.latest,
        gamePicker(game, (game) => choose({ game })),
        way("home.online", "people", t("home.online.about"), playOnline, "gold"),
        h(
          "div.way-pair",
          null,
          way("home.computer", "bot", opponents, playComputer),
          iconButton("home.adjust", "sliders", adjust),
        ),
        h(
          "div.way-pair.halves",
          null,
          ladderWay(),
          way("home.phone", "phone", t("home.phone.about"), sharePhone),
        ),
        games.others,
      ),
    ),
    footer(
      codeForm("room.code", { label: t("door.join"), icon: "play", kind: "teal" }, enterAsPlayer),
    ),
  );
}

export function showHome() {
  show(home);
  lookUpMyGames();
}
