/** What a room shows in place of itself, once its socket has been closed for good. */

import { api } from "../api.js";
import { bdi, h } from "../dom.js";
import { button } from "../parts/controls.js";
import { go } from "../site.js";
import { unlistSeat } from "../tickets.js";
import { hasWords, t, words } from "../words.js";
import { homeButton, notice } from "./notice.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("../saved.js").SavedSeat} SavedSeat
 */

const LOOK_AGAIN_MS = 5000;

/** The store has no such room, as opposed to one that it cannot read. @param {Visit} visit */
export const isMissing = ({ link }) =>
  link.status === "no_room" && !["room_too_new", "room_unreadable"].includes(link.reason);

/** Opens a kept table as soon as it has been restored. @param {SavedSeat} seat @param {() => boolean} isWanted */
export function awaitTable(seat, isWanted) {
  const { code, token } = seat;
  setTimeout(async () => {
    if (!isWanted()) return;
    const room = !document.hidden && (await api(`rooms/${code}`, { token }).catch(() => null));
    if (room && isWanted()) go(code);
    else awaitTable(seat, isWanted);
  }, LOOK_AGAIN_MS);
}

/** @param {SavedSeat} seat */
function missingTable({ token, title = "" }) {
  const unlist = () => {
    unlistSeat(token);
    go();
  };
  return notice(
    [words("missing.table", { title: bdi(title) }), h("small", null, t("missing.about"))],
    button("missing.unlist", unlist, { kind: "quiet", icon: "close" }),
    homeButton(),
  );
}

/** @param {Visit} visit */
export function ending(visit) {
  const { status, reason } = visit.link;
  const again = () => go(visit.seat.code);
  if (status === "taken_over") {
    const takeBack = button("link.take_back", again, { kind: "gold", icon: "phone" });
    return notice(t("link.taken_over"), takeBack, homeButton("quiet"));
  }
  if (status === "no_seat") {
    const back = button(reason === "removed" ? "retry" : "exit.door", again, { icon: "retry" });
    const why = hasWords(`exit.${reason}`) ? `exit.${reason}` : "link.no_seat";
    return notice(t(why), back, homeButton());
  }
  if (status !== "no_room") return null;
  if (!isMissing(visit)) return notice(t(`error.${reason}`), homeButton());
  return visit.seat.title
    ? missingTable(visit.seat)
    : notice(t("error.room_not_found"), homeButton());
}
