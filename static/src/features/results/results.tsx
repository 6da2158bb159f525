/** The end of a round: who won, and how the match stands. */

import { colorMark } from "@/cards/card-pictures";
import { LIGHT } from "@/cards/faces";
import { qrCode } from "@/features/invite";
import { keepButton, kept } from "@/features/kept";
import { dealButton } from "@/features/people";
import { bdi, h } from "@/platform/dom";
import type { Room, Table } from "@/platform/protocol";
import { allOf, roomCode, t, words } from "@/platform/words";
import { command } from "@/session/commands";
import { isToPoints } from "@/session/match";
import { isHost, isSolo, isWatching } from "@/session/roles";
import type { Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { button } from "@/ui/controls";
import { icon } from "@/ui/icons";
import { withPart } from "@/ui/lazy";
import { crown, footer, sunburst } from "@/ui/ornaments";
import { changes } from "./changes";
import { ladderResults } from "./ladder-results";
import { race } from "./race";
import { isWinner, winnersOf } from "./ranks";

const MAX_FACES = 3;

/** Where each piece of confetti lands, in ems from the winner's face. */
const SPREAD = [4.6, 9.8, 6.4, 8.2, 5.2, 10, 7.3];
const HEIGHT = [-3.6, 2.6, 1.9, -0.2, -0.6, 0.4, -2.4];

/** The colours' shapes. */
export const confetti = (kind: "confetti" | "rain") => (
  <div class={kind}>
    {Array.from({ length: 2 * SPREAD.length }, (_, index) => {
      const side = index % 2;
      const style = {
        x: SPREAD[index >> 1] * (side ? 1 : -1),
        y: HEIGHT[index >> 1] + side * (index % 3) * 0.4,
        index,
      };
      return <i style={style}>{colorMark(LIGHT[((index >> 1) + side * 2) % LIGHT.length])}</i>;
    })}
  </div>
);

/** Those who lost get no confetti. Spectators cheer for any winner. */
const isCheering = (visit: Visit, table: Table) =>
  isWatching(visit) ? winnersOf(visit.room, table).length > 0 : isWinner(visit);

/** By their seats, which keep the name and the face of somebody who has left. */
function personOf(room: Room, id: string) {
  const seat = room.seats.indexOf(id);
  const player = room.players.find((one) => one.id === id);
  return { name: room.names[seat] ?? player?.name, avatar: room.avatars[seat] ?? player?.avatar };
}

function headline({ room, me }: Visit, winners: readonly string[]) {
  const ofRound = room.phase === "match_over" ? "" : ".round";
  if (!winners.length) return t("results.ended");
  if (winners.length === 1 && winners[0] === me.player && !me.seats)
    return t(`results.you_win${ofRound}`);
  if (winners.length > MAX_FACES) return t("results.shared", { count: winners.length });
  const names = allOf(winners.map((id) => bdi(personOf(room, id).name)));
  return words(`results.winner${ofRound}`, { names, count: winners.length });
}

function remark({ room, story: { log } }: Visit, winners: readonly string[]) {
  if (!winners.length) return t("results.no_winner");
  if (room.phase === "match_over" && isToPoints(room)) return t("results.match_over");
  const [why] = log.flatMap(({ event }) => (event.type === "round_over" ? [event.why] : []));
  return (why === "timeup" || why === "blocked") && t(`results.${why}`);
}

function podium(visit: Visit, table: Table) {
  const { room } = visit;
  const winners = winnersOf(room, table);
  const note = ladderResults(visit)?.remark || remark(visit, winners);
  return (
    <div class="podium" data-final={room.champions.length > 0} data-players={table.seats.length}>
      <div class="laurels">
        {isCheering(visit, table) && confetti("confetti")}
        {sunburst()}
        {winners.slice(0, MAX_FACES).map((id) => avatar(personOf(room, id).avatar))}
        {!winners.length && <span class="avatar">{icon("flag")}</span>}
        {room.champions.length > 0 && crown()}
      </div>
      <h1 class="cartouche" tabindex={-1}>
        {headline(visit, winners)}
      </h1>
      {note && <p>{note}</p>}
      {visit.seat.tv && (
        <div class="tv-invite paper">
          {qrCode(room.code)}
          {roomCode(room.code)}
        </div>
      )}
    </div>
  );
}

export function results(visit: Visit, table: Table) {
  const { room } = visit;
  const isFinal = room.phase === "match_over";
  const changeGame = () => command(visit, { type: "configure", game: room.game });
  const adjust = () => withPart("options", (part) => part.openBetweenRounds(visit));
  const hasPlayed = visit.me.seat !== null || !!visit.me.seats?.length;
  const ladder = ladderResults(visit);
  return (
    <main class="results" key={table.round}>
      <div class="outcome">
        {podium(visit, table)}
        {race(visit, table)}
      </div>
      {changes(visit)}
      {kept(visit)?.resultStandings(visit)}
      {isFinal && !isSolo(visit) && keepButton(visit, "cream keep-offer")}
      {isFinal && isCheering(visit, table) && confetti("rain")}
      {footer(
        room.rounds.length > 0 &&
          (hasPlayed
            ? button("review", () => withPart("coach", (part) => part.openReview(visit)), {
                icon: "chart",
              })
            : button("replay", () => withPart("replay", (part) => part.openReplay(visit)), {
                icon: "play",
              })),
        ladder?.button ??
          (isHost(visit) &&
            button(isFinal ? "results.change" : "results.adjust", isFinal ? changeGame : adjust, {
              icon: "sliders",
            })),
        !ladder?.movesUp && dealButton(visit, isFinal ? "results.again" : "results.next"),
      )}
    </main>
  );
}
