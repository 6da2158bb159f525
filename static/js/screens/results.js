/** The end of a round: who won, and how the match stands. */

import { bdi, h, icon } from "../dom.js";
import { LIGHT } from "../faces.js";
import { openBundle } from "../open.js";
import { avatar } from "../parts/avatar.js";
import { colorMark } from "../parts/card.js";
import { changes } from "../parts/changes.js";
import { button } from "../parts/controls.js";
import { dealButton } from "../parts/deal.js";
import { qrCode } from "../parts/invite.js";
import { keepButton, kept } from "../parts/keeping.js";
import { crown, footer, sunburst } from "../parts/ornaments.js";
import { isSolo } from "../parts/people.js";
import { race } from "../parts/race.js";
import { isWatching } from "../roles.js";
import { ladderResults } from "../solo/rematch.js";
import { isToPoints, isWinner, winnersOf } from "../standings.js";
import { allOf, roomCode, t, words } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

const MAX_FACES = 3;

/** Where each piece of confetti lands, in ems from the winner's face. */
const SPREAD = [4.6, 9.8, 6.4, 8.2, 5.2, 10, 7.3];
const HEIGHT = [-3.6, 2.6, 1.9, -0.2, -0.6, 0.4, -2.4];

/** The colours' shapes. @param {string} selector */
export const confetti = (selector) =>
  h(
    selector,
    null,
    Array.from({ length: 2 * SPREAD.length }, (_, index) => {
      const side = index % 2;
      const style = {
        x: SPREAD[index >> 1] * (side ? 1 : -1),
        y: HEIGHT[index >> 1] + side * (index % 3) * 0.4,
        index,
      };
      return h("i", { style }, colorMark(LIGHT[((index >> 1) + side * 2) % LIGHT.length]));
    }),
  );

/**
 * Those who lost get no confetti. Spectators cheer for any winner.
 * @param {Visit} visit @param {Table} table
 */
const isCheering = (visit, table) =>
  isWatching(visit) ? winnersOf(visit.room, table).length > 0 : isWinner(visit);

/**
 * By their seats, which keep the name and the face of somebody who has left.
 * @param {Room} room @param {string} id
 */
function personOf(room, id) {
  const seat = room.seats.indexOf(id);
  const player = room.players.find((one) => one.id === id);
  return { name: room.names[seat] ?? player?.name, avatar: room.avatars[seat] ?? player?.avatar };
}

/** @param {Visit} visit @param {string[]} winners */
function headline({ room, me }, winners) {
  const ofRound = room.phase === "match_over" ? "" : ".round";
  if (!winners.length) return t("results.ended");
  if (winners.length === 1 && winners[0] === me.player && !me.seats)
    return t(`results.you_win${ofRound}`);
  if (winners.length > MAX_FACES) return t("results.shared", { count: winners.length });
  const names = allOf(winners.map((id) => bdi(personOf(room, id).name)));
  return words(`results.winner${ofRound}`, { names, count: winners.length });
}

/** @param {Visit} visit @param {string[]} winners */
function remark({ room, log }, winners) {
  if (!winners.length) return t("results.no_winner");
  if (room.phase === "match_over" && isToPoints(room)) return t("results.match_over");
  const [why] = log.flatMap(({ event }) => (event.type === "round_over" ? [event.why] : []));
  return (why === "timeup" || why === "blocked") && t(`results.${why}`);
}

/** @param {Visit} visit @param {Table} table */
function podium(visit, table) {
  const { room } = visit;
  const winners = winnersOf(room, table);
  const note = ladderResults(visit)?.remark || remark(visit, winners);
  return h(
    "div.podium",
    { "data-final": room.champions.length > 0, "data-players": table.seats.length },
    h(
      "div.laurels",
      null,
      isCheering(visit, table) && confetti("div.confetti"),
      sunburst(),
      winners.slice(0, MAX_FACES).map((id) => avatar(personOf(room, id).avatar)),
      !winners.length && h("span.avatar", null, icon("flag")),
      room.champions.length > 0 && crown(),
    ),
    h("h1.cartouche", { tabindex: -1 }, headline(visit, winners)),
    note && h("p", null, note),
    visit.seat.tv && h("div.tv-invite.paper", null, qrCode(room.code), roomCode(room.code)),
  );
}

/** @param {Visit} visit @param {Table} table */
export function results(visit, table) {
  const { room } = visit;
  const isFinal = room.phase === "match_over";
  const changeGame = () => visit.command("configure", { game: room.game });
  const adjust = () => openBundle("between", visit);
  const hasPlayed = visit.me.seat !== null || !!visit.me.seats?.length;
  const ladder = ladderResults(visit);
  return h(
    "main.results",
    { key: table.round },
    h("div.outcome", null, podium(visit, table), race(visit, table)),
    changes(visit),
    kept(visit)?.resultStandings(visit),
    isFinal && !isSolo(visit) && keepButton(visit, "cream.keep-offer"),
    isFinal && isCheering(visit, table) && confetti("div.rain"),
    footer(
      room.rounds.length > 0 &&
        (hasPlayed
          ? button("review", () => openBundle("review", visit), { icon: "chart" })
          : button("replay", () => openBundle("replay", visit), { icon: "play" })),
      ladder?.button ??
        (visit.isHost &&
          button(isFinal ? "results.change" : "results.adjust", isFinal ? changeGame : adjust, {
            icon: "sliders",
          })),
      !ladder?.movesUp && dealButton(visit, isFinal ? "results.again" : "results.next"),
    ),
  );
}
