/** On the home screen: every room in which this browser has a seat, and that still exists. */

import { api } from "../api.js";
import { bdi, h } from "../dom.js";
import { noteControls } from "../gestures.js";
import { forgetSeat, saved } from "../saved.js";
import { go } from "../site.js";
import { redraw } from "../stage.js";
import { recallTables } from "../tables.js";
import { roomCode, t } from "../words.js";
import { avatar } from "./avatar.js";
import { button } from "./controls.js";

/** A room lives this long after its last use, so a seat this young is shown before any answer. */
const SURE_MS = 24 * 3600 * 1000;
const MAX_FACES = 3;

/** By code. @type {Map<string, RoomSummary>} */
const rooms = new Map();

const mySeats = () => saved().seats?.filter(({ removed }) => !removed) ?? [];

export function lookUpMyGames() {
  lookUp(mySeats());
  recallTables().then(lookUp);
}

/** @param {{code: string, token: string}[]} seats */
function lookUp(seats) {
  for (const { code, token } of seats) {
    api(`rooms/${code}`, { token })
      .then(
        (room) => rooms.set(code, room),
        (refusal) => refusal.code === "room_not_found" && forgetSeat(code, token),
      )
      .then(noteControls)
      .then(redraw);
  }
}

/** @param {import("../saved.js").SavedSeat} seat */
function game({ code, solo, onePhone, tv, ...seat }) {
  const room = rooms.get(code);
  const title = room?.title ?? seat.title;
  const kind = (tv && "tv") || (title && "kept") || (solo && "solo") || (onePhone && "phone");
  const name = room ? t("home.continue", { game: t(`game.${room.game}`) }) : t("home.resume");
  return button("home.return", () => go(code), {
    key: code,
    kind: "teal.my-game",
    "data-code": code,
    ...(room?.avatars.length
      ? { picture: h("span.company", null, room.avatars.slice(0, MAX_FACES).map(avatar)) }
      : { icon: "play" }),
    label: [
      h("b", null, title ? bdi(title) : name),
      " ",
      h("small", null, kind ? t(`home.mine.${kind}`) : [t("room"), " ", roomCode(code)]),
    ],
  });
}

/** The latest two go above the ways to a new game, and any others below them. */
export function myGames() {
  const seats = mySeats().filter(
    ({ code, at, title }) => title || rooms.has(code) || Date.now() - at < SURE_MS,
  );
  const list = (/** @type {typeof seats} */ some, /** @type {string} */ name) =>
    some.length > 0 &&
    h("div.my-games", { key: name, role: "group", "aria-label": t(name) }, some.map(game));
  const others = list(seats.slice(2), "home.mine.more");
  return {
    latest: list(seats.slice(0, 2), "home.mine"),
    others: others && [h("h2", null, t("home.mine.more")), others],
  };
}
