/** Where a shared link leads: one tap to a seat, or to watch, or to ask for a seat back. */

import { api, gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { carpetOf } from "../games/index.js";
import { noteControls } from "../gestures.js";
import { load } from "../load.js";
import { myself } from "../names.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { emblem } from "../parts/games.js";
import { languageButton } from "../parts/language-picker.js";
import { nameTag } from "../parts/naming.js";
import { footer, sunburst } from "../parts/ornaments.js";
import { save, saved } from "../saved.js";
import { go } from "../site.js";
import { redraw, show, toast } from "../stage.js";
import { keyOf, recallTables } from "../tables.js";
import { savedSeat, saveSeat } from "../tickets.js";
import { refusalText, roomCode, t, words } from "../words.js";
import { homeButton, notice } from "./notice.js";

/**
 * @typedef {{watch?: boolean, reclaim?: string}} Entry
 * @typedef {Pick<import("../saved.js").SavedSeat, "onePhone" | "solo" | "tv" | "rival">} SeatKind
 */

const REFRESH_MS = 3000;

let busyWith = "";
let refreshTimer = 0;
/** Counts the screens that have been shown, so that a door knows when it is gone. */
let screens = 0;

/** @param {string} name */
export const isBusy = (name) => busyWith === name;

/**
 * One request at a time, so that taps during a slow answer take no second seat.
 * @param {string} name
 * @param {() => Promise<unknown>} request
 */
export async function attempt(name, request) {
  if (busyWith) return;
  busyWith = name;
  // An earlier refusal would otherwise follow the player into the room.
  toast("");
  await request().catch((refusal) => toast(refusalText(refusal)));
  busyWith = "";
  redraw();
}

/** @type {Map<string, Command[]>} */
const openings = new Map();

/** What a new room is told when it is entered. @param {string} code @param {Command[]} commands */
export const openWith = (code, commands) => openings.set(code, commands);

/** @param {string} code */
export const takeOpening = (code) => openings.get(code)?.splice(0) ?? [];

/** @param {{code: string, token: string}} seat @param {SeatKind} [kind] */
export function takeSeat({ code, token }, kind) {
  saveSeat({ code, token, ...kind });
  go(code);
}

/**
 * Takes a seat, unless another tab has taken one in this room.
 * @param {string} code @param {object} body @param {SeatKind} [kind]
 */
export async function enter(code, body, kind) {
  if (savedSeat(code)) return go(code);
  const { token } = await api(`rooms/${code}/players`, { body: { ...body, key: keyOf(code) } });
  if (!savedSeat(code)) return takeSeat({ code, token }, kind);
  // Both tabs asked at once, and the other was answered first.
  save({ leaving: [...(saved().leaving ?? []), { code, token, forget: true }] });
  load("room").then(
    (room) => room.finishLeaving(),
    () => {},
  );
  go(code);
}

/** @param {string} code @param {string[] | undefined} taken The room's faces. @param {Entry} how */
export const join = (code, taken, how = {}) => enter(code, { ...myself(taken), ...how });

/** Whether a game waits for players who are all away. @param {RoomSummary | null} room */
const isStuck = (room) => !!room?.unattended && room.phase !== "lobby";

/** @param {RoomSummary} room */
const reclaimHeading = (room) => t(room.kept ? "reclaim.kept" : "reclaim");

/** For somebody who has a seat here, which nobody can give them now. @param {RoomSummary} room */
const otherWays = (room) =>
  h(
    "details.other-ways.paper",
    { open: isStuck(room) },
    h("summary", { "data-do": "reclaim" }, reclaimHeading(room)),
    h(
      "p",
      null,
      t(room.unattended ? `door.unattended${room.kept ? ".kept" : ""}` : "door.elsewhere"),
    ),
  );

/** @param {string} code @param {() => RoomSummary | null} lookUp Null until the answer has come. */
function door(code, lookUp) {
  const room = lookUp();
  /** @param {string} name @param {Entry} how @param {Parameters<typeof button>[2]} more */
  const way = (name, how, more) =>
    button(name, () => attempt(name, () => join(code, room?.avatars, how)), {
      "data-taken": isBusy(name),
      ...more,
    });
  const isClosed = room?.kept && room.locked && !room.title && !room.avatars.length;
  const isFull =
    !!room && !room.kept && room.players >= (gameOf(room.game)?.max_players ?? Infinity);
  const note =
    (room?.locked && "error.room_locked") ||
    (isFull && "error.room_full") ||
    (room?.phase === "playing" && "door.playing");
  const game = room && t(`game.${room.game}`);
  const summary =
    room?.kept && !room.players ? game : room && t("door.summary", { game, count: room.players });
  const heading = room?.title
    ? [h("small", null, t("door.invited.kept")), h("bdi.table-title", null, room.title)]
    : [h("small", null, t("door.invited")), roomCode(code)];
  return h(
    "main.screen.door",
    {
      "data-game": room?.game,
      "data-busy": Number(room?.away.length) > 1 || isStuck(room),
      style: carpetOf(room?.game),
    },
    h(
      "div.entrance",
      null,
      h("div.top-row", null, homeButton("quiet"), languageButton("quiet")),
      h(
        "div.welcome",
        null,
        h("div.hero", null, sunburst(), emblem(room?.game)),
        h("h1.cartouche", { tabindex: -1 }, heading),
        h("div.crowd", null, room?.avatars.slice(0, 10).map(avatar)),
        h("p", null, isClosed ? t("door.closed") : summary),
      ),
      h(
        "div.column",
        null,
        !isClosed && nameTag(() => lookUp()?.avatars ?? []),
        note && !isClosed && h("p.tagline", null, t(note)),
        !!room?.away.length &&
          h(
            "section.panel.paper",
            null,
            h("h2", null, reclaimHeading(room)),
            room.away.map((player) =>
              way(
                "reclaim.ask",
                { reclaim: player.id },
                {
                  key: player.id,
                  picture: avatar(player.avatar),
                  label: words("reclaim.ask", { name: bdi(player.name) }),
                },
              ),
            ),
          ),
        room && !room.away.length && !isClosed && otherWays(room),
      ),
    ),
    footer(
      !room?.locked && [
        way("door.watch", { watch: true }, { icon: "eye" }),
        !isFull && way("door.join", {}, { kind: "gold.main", icon: "play" }),
      ],
    ),
  );
}

/** @param {string} code */
export function showDoor(code) {
  /** @type {RoomSummary | null} */
  let room = null;
  /** @type {Refusal | null} */
  let refusal = null;
  const key = keyOf(code);
  show(() =>
    refusal
      ? notice(
          key && refusal.code === "room_not_found" ? t("missing.link") : refusalText(refusal),
          button("retry", () => showDoor(code), { icon: "retry" }),
          homeButton(),
        )
      : key && !room
        ? notice(t("link.connecting"))
        : door(code, () => room),
  );
  closeDoor();
  const screen = screens;
  // A member whose storage was emptied must not be offered a second seat.
  let recalled = key ? recallTables() : undefined;
  let isMember = false;

  /** People come, go and fall asleep while somebody stands here. */
  async function refresh() {
    const before = JSON.stringify(room);
    if (!room || !document.hidden) {
      await api(`rooms/${code || 0}`, { key }).then(
        async (summary) => {
          if (summary.kept) recalled ??= recallTables();
          isMember = !!(await recalled)?.some((seat) => seat.code === code);
          room = summary;
        },
        (problem) => {
          if (!room || problem.code === "room_not_found") refusal = problem;
        },
      );
    }
    if (screen !== screens) return;
    if (isMember) return go(code);
    if (!refusal) refreshTimer = setTimeout(refresh, REFRESH_MS);
    if (!refusal && JSON.stringify(room) === before) return;
    if (before !== "null") noteControls();
    redraw();
  }
  refresh();
}

export function closeDoor() {
  screens++;
  clearTimeout(refreshTimer);
}
