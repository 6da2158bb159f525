/** The end of a round: who won, every hand with its points, and the totals. */

import { bdi, h, icon } from "../dom.js";
import { byFace } from "../faces.js";
import { avatar } from "../parts/avatar.js";
import { cardRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { openReplay } from "../parts/games.js";
import { valueName } from "../parts/rules.js";
import { listOf, number, t, words } from "../words.js";
import { dealButton } from "./lobby.js";

/** @typedef {import("../visit.js").Visit} Visit */

const confetti = h(
  "div.confetti",
  { "aria-hidden": true },
  Array.from({ length: 28 }, (_, index) =>
    h("i", { style: { x: (index * 37) % 100, wait: (index * 13) % 10, hue: index * 47 } }),
  ),
);

/** @param {Visit} visit @param {Table} table @param {number} seat */
function scoreRow(visit, table, seat) {
  const { hand = [], worth = 0, points = 0, score, out } = table.seats[seat];
  const name = visit.room.names[seat];
  const isWinner = table.winners.includes(seat);
  const isMatch = Number(visit.room.rules.target) > 0;
  const total = isMatch ? score : (visit.playerAt(seat)?.wins ?? 0);
  return h(
    "li",
    { key: seat, "data-winner": isWinner },
    avatar(name),
    h(
      "div.who",
      null,
      h("b", null, bdi(name), isWinner && icon("crown")),
      cardRow([...hand].sort(byFace), { dark: table.side === "dark" }),
      (out || worth > 0) &&
        h("small", null, out && [t("seat.out"), t("comma")], t("results.worth", { count: worth })),
    ),
    points > 0 && h("bdo.gain", { dir: "ltr" }, `+${number(points)}`),
    h(
      "span.total",
      null,
      h("b", null, number(total)),
      h("small", null, t(isMatch ? "results.total" : "results.wins", { count: total })),
    ),
  );
}

/** @param {Visit} visit @param {Table} table */
export function results(visit, table) {
  const { room } = visit;
  const isMatch = Number(room.rules.target) > 0;
  const isFinal = room.phase === "match_over";
  const champions = room.players
    .filter(({ id }) => room.champions.includes(id))
    .map(({ name }) => name);
  const winners =
    isFinal && isMatch && champions.length
      ? champions
      : table.winners.map((seat) => room.names[seat]);
  const isMe = winners.length === 1 && winners[0] === visit.player?.name && !visit.me.seats;
  const order = [...table.seats.keys()].sort(
    (a, b) =>
      Number(table.winners.includes(b)) - Number(table.winners.includes(a)) ||
      Number(table.seats[a].worth) - Number(table.seats[b].worth),
  );
  const why = visit.log.find(({ event }) => event.type === "round_over")?.event.why;
  const note = [
    t(isFinal && isMatch ? "results.match_over" : "results.round_over", { round: table.round }),
    (why === "timeup" || why === "blocked") && t(`results.${why}`),
    !isFinal && valueName("target", room.rules.target),
  ];
  return h(
    "main.results",
    null,
    confetti,
    h(
      "div.scroller",
      null,
      h(
        "div.podium",
        null,
        h("div.laurels", null, winners.slice(0, 4).map(avatar), icon("crown")),
        h(
          "h1",
          { tabindex: -1 },
          isMe
            ? t("results.you_win")
            : words("results.winner", { names: listOf(winners.map(bdi)), count: winners.length }),
        ),
        h("p", null, note.filter(Boolean).join(" · ")),
      ),
      h(
        "div.column",
        null,
        h(
          "ol.scores.panel.paper",
          null,
          order.map((seat) => scoreRow(visit, table, seat)),
        ),
        h(
          "div.row",
          null,
          room.rounds.length > 0 &&
            button("replay", () => openReplay(visit), { kind: "quiet", icon: "play" }),
          visit.isHost &&
            isFinal &&
            button("results.change", () => visit.command("configure", { game: room.game }), {
              kind: "quiet",
              icon: "sliders",
            }),
        ),
      ),
    ),
    h("div.footer", null, dealButton(visit, isFinal ? "results.again" : "results.next")),
  );
}
