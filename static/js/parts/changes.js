/** After a round: who has come or gone since the deal, and what that means for the next one. */

import { bdi, h, icon } from "../dom.js";
import { isShort, nextPlayers } from "../roles.js";
import { allOf, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { playersOf } from "./people.js";

const MAX_FACES = 3;

/** @param {string} key @param {{name: string, avatar: string}[]} people */
const line = (key, people) =>
  people.length > 0 &&
  h(
    "li",
    { key, "data-change": key },
    people.slice(0, MAX_FACES).map((one) => avatar(one.avatar)),
    h(
      "span",
      null,
      words(`results.${key}`, {
        names: allOf(people.map(({ name }) => h("b", null, bdi(name)))),
        count: people.length,
      }),
    ),
  );

/** @param {Room} room */
export function changes(room) {
  const next = nextPlayers(room);
  const players = playersOf(room);
  const gone = room.seats.flatMap((id, seat) =>
    players.some((one) => one.id === id)
      ? []
      : { name: room.names[seat], avatar: room.avatars[seat] },
  );
  const newcomers = players.filter(({ id, eliminated }) => !room.seats.includes(id) && !eliminated);
  const coming = newcomers.filter(({ id }) => next.includes(id));
  const waiting = newcomers.filter(({ id }) => !next.includes(id));
  const away = players.filter(({ id, online }) => !online && next.includes(id));
  const lines = [
    line("gone", gone),
    line("coming", coming),
    line(room.rules.teams ? "needs_partner" : "next_match", waiting),
    line("away", away),
    isShort(room) &&
      h("li", { key: "short", "data-change": "short" }, icon("people"), shortText(room)),
  ];
  return h("ul.changes", { tabindex: lines.some(Boolean) && 0, "aria-live": "polite" }, lines);
}

/** @param {Room} room */
export const shortText = (room) => t(room.rules.teams ? "lobby.teams_short" : "lobby.alone");
