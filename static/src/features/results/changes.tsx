/** After a round: who has come or gone since the deal, and what that means for the next one. */

import { leaveOutButton, shortText } from "@/features/people";
import { bdi, type Content, h } from "@/platform/dom";
import { allOf, t, words } from "@/platform/words";
import { isShort, nextPlayers } from "@/session/roles";
import { playerById, playersOf } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { icon } from "@/ui/icons";

type Change = "gone" | "sits_out" | "coming" | "needs_partner" | "next_match" | "away";

const MAX_FACES = 3;

const line = (key: Change, people: { name: string; avatar: string }[], action?: Content) =>
  people.length > 0 && (
    <li key={key} data-change={key}>
      {people.slice(0, MAX_FACES).map((one) => avatar(one.avatar))}
      <span class="names">
        {words(`results.${key}`, {
          names: allOf(people.map(({ name }) => <b>{bdi(name)}</b>)),
          count: people.length,
        })}
      </span>
      {action}
    </li>
  );

export function changes(visit: Visit) {
  const { room } = visit;
  const next = nextPlayers(room);
  const players = playersOf(room);
  const gone = room.seats.flatMap((id, seat) =>
    playerById(visit, id) ? [] : { name: room.names[seat], avatar: room.avatars[seat] },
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
    isShort(room) && (
      <li key="short" data-change="short">
        {icon("people")}
        {shortText(room)}
      </li>
    ),
  ];
  return (
    <ul class="changes" tabindex={lines.some(Boolean) && 0} aria-live="polite">
      {lines}
    </ul>
  );
}
