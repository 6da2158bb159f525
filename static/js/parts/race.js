/** The standings after a round: each player's hand, and a bar that runs towards the target. */

import { bdi, h, icon } from "../dom.js";
import { byFace } from "../faces.js";
import { isLowBest, isToPoints, roundInMatch, standings, winsHeading } from "../standings.js";
import { number, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { cardRow } from "./card.js";
import { crown } from "./ornaments.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("../standings.js").Standing} Standing
 */

/** Games won have no target. Their bars are drawn as if it were at least this. */
const MIN_WINS_SHOWN = 3;
/** So many cards fit on a phone between a name and their worth. */
const SHORT_HAND = 3;

/**
 * What a seat was left with, and what it won.
 * @param {Room} room @param {Table} table @param {number} seat
 */
function outcome(room, table, seat) {
  const { hand = [], worth = 0, points = 0, out } = table.seats[seat];
  const unit = h("span.unseen", null, t("results.unit", { count: worth }), " ");
  const gain = h("bdo", { dir: "ltr" }, `+${number(points)}`);
  return [
    hand.length > 0 && cardRow([...hand].sort(byFace), { dark: table.side === "dark" }),
    (out || hand.length > 0) &&
      h(
        "small",
        null,
        out && [t("seat.out"), t("comma")],
        words("results.worth", { count: worth, unit }),
      ),
    points > 0 &&
      room.rules.scoring === "winner" &&
      h("span.gain", null, gain, " ", t("results.unit", { count: points })),
  ];
}

/** @param {Visit} visit @param {Table} table @param {Standing} row @param {number} finish */
function raceRow({ room, me }, table, row, finish) {
  const { id, seat, total = 0, gain } = row;
  const isUndecided = room.phase === "match_over" && !room.champions.length;
  const player = room.players.find((one) => one.id === id);
  const isMine = id === me.player && !me.seats;
  const team = seat === null ? undefined : table.seats[seat].team;
  const tags = [
    isMine && t("people.you"),
    !!team && t("seat.team", { team }),
    // A kept table lists no member who is away between matches.
    !player && t(room.title ? "seat.away" : "seat.left"),
    player?.eliminated ? t("results.knocked_out") : seat === null && t("results.sitting_out"),
  ];
  const share = (/** @type {number} */ value) => Math.min(value / finish, 1);
  return h(
    "li",
    {
      key: id,
      "data-player": id,
      "data-mine": isMine,
      "data-winner": seat !== null && table.winners.includes(seat),
      "data-gained": gain > 0,
      style: { before: share(total - gain), after: share(total) },
    },
    h("b.rank", null, isUndecided ? "" : number(row.place)),
    h("span.runner", null, avatar(row.avatar), room.champions.includes(id) && crown()),
    h(
      "div.who",
      { "data-long-hand": Number(table.seats[seat ?? -1]?.hand?.length) > SHORT_HAND },
      h("b", null, bdi(row.name)),
      room.champions.includes(id) && h("span.unseen", null, t("results.champion")),
      tags.map((tag) => tag && h("span.tag", null, tag)),
      seat !== null && outcome(room, table, seat),
    ),
    row.total !== undefined && [
      h("span.track"),
      h(
        "span.total",
        { "data-before": number(total - gain) },
        h("b", null, number(total)),
        h(
          "span.unseen",
          null,
          t(isToPoints(room) ? "results.total" : "results.wins", { count: total }),
        ),
      ),
    ],
  );
}

/**
 * Tells each row how far away it stood before this round, so that the style sheet can show it
 * overtaking, and brings my own row into view.
 * @param {HTMLElement} list @param {Standing[]} rows @param {Room} room
 */
function prepare(list, rows, room) {
  const items = /** @type {HTMLElement[]} */ (Array.from(list.children));
  const before = (/** @type {number} */ index) => {
    const { total, gain } = rows[index];
    return total === undefined ? Number.MAX_VALUE : (total - gain) * (isLowBest(room) ? 1 : -1);
  };
  const oldOrder = isToPoints(room) ? [...rows.keys()].sort((a, b) => before(a) - before(b)) : [];
  let top = items[0].offsetTop;
  const shifts = oldOrder.map((index) => {
    top += items[index].offsetHeight;
    return top - items[index].offsetHeight - items[index].offsetTop;
  });
  for (const [place, index] of oldOrder.entries()) {
    items[index].style.setProperty("--shift", `${shifts[place]}px`);
  }
  const mine = items.find((item) => item.hasAttribute("data-mine"));
  if (!mine) return;
  // The list gets shorter when a kept table's standings arrive under it.
  new ResizeObserver(() => {
    list.scrollTop = mine.offsetTop + Math.min(mine.offsetHeight - list.clientHeight, 0);
  }).observe(list);
}

/** @param {Visit} visit @param {Table} table */
export function race(visit, table) {
  const { room } = visit;
  const rows = standings(visit, table);
  const target = Number(room.rules.target);
  const finish = target || Math.max(MIN_WINS_SHOWN, ...rows.map(({ total = 0 }) => total));
  const goal = target
    ? t(`results.goal.${room.rules.scoring}`, { count: target })
    : winsHeading(room);
  return h(
    "section.race.paper",
    { "data-low-best": isLowBest(room), "data-crowded": rows.length > 4 },
    h(
      "h2",
      { id: "race-title" },
      h("small", null, t("results.after", { round: roundInMatch(room, table.round) })),
      h("span", null, goal, " ", icon(target ? "flag" : "star")),
    ),
    h(
      "ol.scores",
      {
        tabindex: 0,
        "aria-labelledby": "race-title",
        mount: (/** @type {HTMLElement} */ list) => prepare(list, rows, room),
      },
      rows.map((row) => raceRow(visit, table, row, finish)),
    ),
  );
}
