/** Where a shared link leads: one tap to a seat, or to watch, or to ask for a place. */

import { api, gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { askByName, attempt, isBusy, join } from "../entering.js";
import { carpetOf } from "../games/index.js";
import { noteControls } from "../gestures.js";
import { LONGEST_NAME, visibleText } from "../names.js";
import { avatar } from "../parts/avatar.js";
import { button, textForm } from "../parts/controls.js";
import { emblem } from "../parts/games.js";
import { languageButton } from "../parts/language-picker.js";
import { nameTag } from "../parts/naming.js";
import { footer, sunburst } from "../parts/ornaments.js";
import { go } from "../site.js";
import { redraw, show } from "../stage.js";
import { keyOf, recallTables } from "../tables.js";
import { refusalText, roomCode, t, words } from "../words.js";
import { homeButton, notice } from "./notice.js";

const REFRESH_MS = 3000;

let refreshTimer = 0;
/** Counts the screens that have been shown, so that a door knows when it is gone. */
let screens = 0;

/** Whether a game waits for players who are all away. @param {RoomSummary | null} room */
const isStuck = (room) => !!room?.unattended && room.phase !== "lobby";

/** @param {RoomSummary} room */
const reclaimHeading = (room) => t(room.kept ? "reclaim.kept" : "reclaim");

/** For somebody who has a place here, and is not offered it. @param {RoomSummary} room */
function otherWays(room) {
  const ask = (/** @type {string} */ typed) =>
    visibleText(typed) && attempt("reclaim.name", () => askByName(room.code, visibleText(typed)));
  const action = { label: t("reclaim.send"), icon: "door", kind: "teal" };
  const field = { maxlength: LONGEST_NAME, dir: "auto", enterkeyhint: "go" };
  const isListed = room.away.length > 0;
  return h(
    "details.other-ways.paper",
    { open: isStuck(room) && !isListed },
    h(
      "summary",
      { "data-do": "reclaim" },
      isListed ? t("reclaim.not_listed") : reclaimHeading(room),
    ),
    room.unattended && !isListed
      ? h("p", null, t(`door.unattended${room.kept ? ".kept" : ""}`))
      : [h("p", null, t("reclaim.by_name")), textForm("reclaim.name", action, field, ask)],
  );
}

/** @param {string} code @param {() => RoomSummary | null} lookUp Null until the answer has come. */
function door(code, lookUp) {
  const room = lookUp();
  /** @param {string} name @param {import("../entering.js").Entry} how @param {Parameters<typeof button>[2]} more */
  const way = (name, how, more) =>
    button(name, () => attempt(name, () => join(code, room?.avatars, how)), {
      "data-taken": isBusy(name),
      ...more,
    });
  const hasNoKey = !!room?.kept && !room.title;
  const isClosed = hasNoKey && room?.locked;
  const isFull =
    !!room && !room.kept && room.players >= (gameOf(room.game)?.max_players ?? Infinity);
  const note =
    (hasNoKey && "door.same_name") ||
    (room?.locked && "error.room_locked") ||
    (isFull && "error.room_full") ||
    (room?.phase === "playing" && "door.playing");
  const game = room && t(`game.${room.game}`);
  const summary =
    room?.kept && !room.players ? game : room && t("door.summary", { game, count: room.players });
  const heading = room?.title
    ? [h("small", null, t("door.invited.kept")), h("bdi.table-title", null, room.title)]
    : [h("small", null, t(hasNoKey ? "door.private" : "door.invited")), roomCode(code)];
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
        h("p", null, hasNoKey ? t(isClosed ? "door.closed" : "door.must_ask") : summary),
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
        room && !hasNoKey && otherWays(room),
      ),
    ),
    footer(
      !room?.locked && [
        way("door.watch", { watch: true }, { icon: "eye" }),
        !isFull &&
          way(
            "door.join",
            {},
            { kind: "gold.main", icon: "play", label: hasNoKey ? t("door.ask") : undefined },
          ),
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
