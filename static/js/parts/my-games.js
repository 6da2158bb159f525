/** On the home screen: every room in which this browser has a seat. */

import { api } from "../api.js";
import { bdi, h } from "../dom.js";
import { noteControls } from "../gestures.js";
import { go } from "../site.js";
import { redraw } from "../stage.js";
import { recallTables } from "../tables.js";
import { changeSeat, listedSeats, noteMissing } from "../tickets.js";
import { roomCode, t } from "../words.js";
import { avatar } from "./avatar.js";
import { button } from "./controls.js";

/** A room lives this long after its last use, so a seat this young is shown before any answer. */
const SURE_MS = 24 * 3600 * 1000;
const MAX_FACES = 3;

/** By code. @type {Map<string, RoomSummary>} */
const rooms = new Map();

/** The kept tables that the server does not have just now, by code. @type {Set<string>} */
const missing = new Set();

export function lookUpMyGames() {
  listedSeats().forEach(lookUp);
  recallTables().then((lost) =>
    listedSeats()
      .filter((seat) => lost.some(({ token }) => token === seat.token))
      .forEach(lookUp),
  );
}

/** @param {import("../saved.js").SavedSeat} seat */
async function lookUp(seat) {
  const { code, token } = seat;
  await api(`rooms/${code}`, { token }).then(
    (/** @type {RoomSummary} */ room) => {
      rooms.set(code, room);
      missing.delete(code);
      // It may have been kept since this browser was last there.
      changeSeat(token, { title: room.title ?? seat.title, carried: false });
    },
    (refusal) => {
      if (refusal.code !== "room_not_found") return;
      rooms.delete(code);
      missing.add(code);
      noteMissing(seat);
    },
  );
  noteControls();
  redraw();
}

/** @param {import("../saved.js").SavedSeat} seat */
function game({ code, solo, onePhone, tv, title }) {
  const room = rooms.get(code);
  const kind = missing.has(code)
    ? "missing"
    : (tv && "tv") || (title && "kept") || (solo && "solo") || (onePhone && "phone");
  const name = room ? t("home.continue", { game: t(`game.${room.game}`) }) : t("home.resume");
  return button("home.return", () => go(code), {
    key: code,
    kind: "teal.my-game",
    "data-code": code,
    ...(room?.avatars.length
      ? { picture: h("span.company", null, room.avatars.slice(0, MAX_FACES).map(avatar)) }
      : { icon: missing.has(code) ? "offline" : "play" }),
    label: [
      h("b", null, title ? bdi(title) : name),
      " ",
      h("small", null, kind ? t(`home.mine.${kind}`) : [t("room"), " ", roomCode(code)]),
    ],
  });
}

/** The latest two go above the ways to a new game, and any others below them. */
export function myGames() {
  const seats = listedSeats().filter(
    ({ code, at, title, carried }) =>
      rooms.has(code) || (!carried && (title || Date.now() - at < SURE_MS)),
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
