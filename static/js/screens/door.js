/** Where a shared link leads: one tap to a seat, or to watch, or to ask for a seat back. */

import { api } from "../api.js";
import { bdi, h } from "../dom.js";
import { myName } from "../names.js";
import { button } from "../parts/controls.js";
import { emblem, languageButtons } from "../parts/games.js";
import { nameTag } from "../parts/naming.js";
import { saveSeat } from "../saved.js";
import { go } from "../site.js";
import { redraw, show, toast } from "../stage.js";
import { refusalText, roomCode, t, words } from "../words.js";
import { homeButton, notice } from "./notice.js";

let busyWith = "";

/** @param {string} name */
export const isBusy = (name) => busyWith === name;

/**
 * One request at a time, so that a doubled tap takes one seat.
 * @param {string} name
 * @param {() => Promise<unknown>} request
 */
export async function attempt(name, request) {
  if (busyWith) return;
  busyWith = name;
  redraw();
  await request().catch((refusal) => toast(refusalText(refusal)));
  busyWith = "";
  redraw();
}

/** @type {Map<string, object[]>} */
const openings = new Map();

/** What a new room is told when it is entered. @param {string} code @param {object[]} commands */
export const openWith = (code, commands) => openings.set(code, commands);

/** @param {string} code */
export const takeOpening = (code) => openings.get(code)?.splice(0) ?? [];

/** @param {{code: string, token: string}} seat @param {boolean} [onePhone] */
export function takeSeat({ code, token }, onePhone) {
  saveSeat({ code, token, onePhone });
  go(code);
}

/** @param {string} code @param {{watch?: boolean, reclaim?: string}} how */
export async function join(code, how) {
  takeSeat(await api(`rooms/${code}/players`, { body: { name: myName(), ...how } }));
}

/** @param {string} code @param {RoomSummary | null} room Null while it is being looked up. */
function door(code, room) {
  /**
   * @param {string} name
   * @param {Parameters<typeof join>[1]} how
   * @param {Parameters<typeof button>[2]} more
   */
  const way = (name, how, more) =>
    button(name, () => attempt(name, () => join(code, how)), {
      "data-taken": isBusy(name),
      ...more,
    });
  const note =
    room && (room.locked ? "error.room_locked" : room.phase === "playing" && "door.playing");
  return h(
    "main.screen.door",
    { "data-game": room?.game },
    h("div.top-row", null, homeButton("quiet"), languageButtons()),
    h(
      "div.hero",
      null,
      emblem(room?.game ?? ""),
      h("h1", { tabindex: -1 }, h("small", null, t("door.invited")), roomCode(code)),
      h(
        "p",
        null,
        room && t("door.summary", { game: t(`game.${room.game}`), count: room.players }),
      ),
    ),
    h(
      "div.column",
      null,
      nameTag(),
      note && h("p.tagline", null, t(note)),
      !room?.locked && [
        way("door.join", {}, { kind: "gold.large" }),
        way("door.watch", { watch: true }, { kind: "quiet", icon: "eye" }),
      ],
      !!room?.away.length &&
        h(
          "section.panel.paper",
          null,
          h("h2", null, t("reclaim")),
          room.away.map(({ id, name }) =>
            way(
              "reclaim.ask",
              { reclaim: id },
              { key: id, label: words("reclaim.ask", { name: bdi(name) }) },
            ),
          ),
        ),
    ),
  );
}

/** @param {string} code */
export function showDoor(code) {
  /** @type {RoomSummary | null} */
  let room = null;
  /** @type {Refusal | null} */
  let refusal = null;
  show(() =>
    refusal
      ? notice(
          refusalText(refusal),
          button("retry", () => showDoor(code), { kind: "quiet" }),
          homeButton(),
        )
      : door(code, room),
  );
  api(`rooms/${code || 0}`)
    .then(
      (summary) => (room = summary),
      (problem) => (refusal = problem),
    )
    .then(redraw);
}
