/** On the home screen: every room in which this browser has a seat. */

import { api } from "@/platform/api";
import { bdi, Fragment, h } from "@/platform/dom";
import type { Refusal, RoomSummary } from "@/platform/protocol";
import type { SavedSeat } from "@/platform/saved";
import { go } from "@/platform/site";
import { type Key, roomCode, t } from "@/platform/words";
import { recallTables } from "@/session/kept-keys";
import { changeSeat, listedSeats, noteMissing } from "@/session/tickets";
import { avatar } from "@/ui/avatar";
import { button } from "@/ui/controls";
import { noteControls } from "@/ui/gestures";
import { redraw } from "@/ui/stage";

/** A room lives this long after its last use, so a seat this young is shown before any answer. */
const SURE_MS = 24 * 3600 * 1000;
const MAX_FACES = 3;

/** By code. */
const rooms = new Map<string, RoomSummary>();

/** The kept tables that the server does not have just now, by code. */
const missing = new Set<string>();

export function lookUpMyGames() {
  listedSeats().forEach(lookUp);
  recallTables().then((lost) =>
    listedSeats()
      .filter((seat) => lost.some(({ token }) => token === seat.token))
      .forEach(lookUp),
  );
}

async function lookUp(seat: SavedSeat) {
  const { code, token } = seat;
  await api<RoomSummary>(`rooms/${code}`, { token }).then(
    (room) => {
      rooms.set(code, room);
      missing.delete(code);
      // It may have been kept since this browser was last there.
      changeSeat(token, { title: room.title ?? seat.title, carried: false });
    },
    (refusal: Refusal) => {
      if (refusal.code !== "room_not_found") return;
      rooms.delete(code);
      missing.add(code);
      noteMissing(seat);
    },
  );
  noteControls();
  redraw();
}

function game({ code, solo, onePhone, tv, title }: SavedSeat) {
  const room = rooms.get(code);
  const kind = missing.has(code)
    ? "missing"
    : (tv && "tv") || (title && "kept") || (solo && "solo") || (onePhone && "phone");
  const name = room ? t("home.continue", { game: t(`game.${room.game}`) }) : t("home.resume");
  return button("home.return", () => go(code), {
    key: code,
    kind: "teal my-game",
    "data-code": code,
    ...(room?.avatars.length
      ? { picture: <span class="company">{room.avatars.slice(0, MAX_FACES).map(avatar)}</span> }
      : { icon: missing.has(code) ? "offline" : "play" }),
    label: (
      <>
        <b>{title ? bdi(title) : name}</b>{" "}
        <small>{kind ? t(`home.mine.${kind}`) : [t("room"), " ", roomCode(code)]}</small>
      </>
    ),
  });
}

/** The latest two go above the ways to a new game, and any others below them. */
export function myGames() {
  const seats = listedSeats().filter(
    ({ code, at, title, carried }) =>
      rooms.has(code) || (!carried && (title || Date.now() - at < SURE_MS)),
  );
  const list = (some: SavedSeat[], name: Key) =>
    some.length > 0 && (
      <div class="my-games" key={name} role="group" aria-label={t(name)}>
        {some.map(game)}
      </div>
    );
  const others = list(seats.slice(2), "home.mine.more");
  return {
    latest: list(seats.slice(0, 2), "home.mine"),
    others: others && [<h2>{t("home.mine.more")}</h2>, others],
  };
}
