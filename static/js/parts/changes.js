/** After a round: who has come or gone since the deal, and what that means for the next one. */

import { bdi, h, icon } from "../dom.js";
import { isShort, nextPlayers } from "../roles.js";
import { allOf, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { playersOf } from "./people.js";
import { leaveOutButton } from "./waiting.js";

const MAX_FACES = 3;

/**
 * @param {string} key @param {{name: string, avatar: string}[]} people
 * @param {import("../dom.js").Content} [action]
 */
const line = (key, people, action) =>
  people.length > 0 &&
  h(
    "li",
    { key, "data-change": key },
    people.slice(0, MAX_FACES).map((one) => avatar(one.avatar)),
    h(
      "span.names",
      null,
      words(`results.${key}`, {
        names: allOf(people.map(({ name }) => h("b", null, bdi(name)))),
        count: people.length,
      }),
    ),
    action,
  );

/** @param {import("../visit.js").Visit} visit */
export function changes(visit) {
  const { room } = visit;
  const next = nextPlayers(room);
  const players = playersOf(room);
  const gone = room.seats.flatMap((id, seat) =>
    visit.playerById(id) ? [] : { name: room.names[seat], avatar: room.avatars[seat] },
  );
  const resting = room.players.filter(
    ({ id, watch, eliminated }) => watch && !eliminated && room.seats.includes(id),
  );
  const newcomers = players.filter(({ id, eliminated }) => !room.seats.includes(id) && !eliminated);
  const coming = newcomers.filter(({ id }) => next.includes(id));
  const waiting = newcomers.filter(({ id }) => !next.includes(id));
  const away = players.filter(({ id, online }) => !online && next.includes(id));
  const lines = [
    line("gone", gone),
    line("sits_out", resting),
    line("coming", coming),
    line(room.rules.teams ? "needs_partner" : "next_match", waiting),
    line("away", away, leaveOutButton(visit, t("people.leave_out.short"))),
    isShort(room) &&
      h("li", { key: "short", "data-change": "short" }, icon("people"), shortText(room)),
  ];
  return h("ul.changes", { tabindex: lines.some(Boolean) && 0, "aria-live": "polite" }, lines);
}

/** @param {Room} room */
export const shortText = (room) => t(room.rules.teams ? "lobby.teams_short" : "lobby.alone");
