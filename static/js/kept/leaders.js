/** Who is ahead over the last 12 months: in the lobby, on a TV and after a match. */

import { bdi, h, icon } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { allOf, number, t, words } from "../words.js";
import { standingsOf } from "./follow.js";
import { periodHeading, ranked, ranking } from "./ranking.js";
import { openStandings } from "./sheet.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("./ranking.js").Row} Row
 */

const LOBBY_ROWS = 5;
const TV_RESULT_ROWS = 7;
const RESULT_ROWS = 3;

/** The first few, and among them all those who are wanted. @param {Row[]} rows @param {number} count @param {string[]} ids */
function fewOf(rows, count, ids) {
  const wanted = rows.filter(({ id }) => ids.includes(id)).slice(0, count);
  const others = rows.filter((row) => !wanted.includes(row)).slice(0, count - wanted.length);
  return rows.filter((row) => wanted.includes(row) || others.includes(row));
}

/** The one who has won most, if there is just one. @param {Visit} visit */
export function leaderOf(visit) {
  const [first, second] = standingsOf(visit).value?.players ?? [];
  return first && first.won > (second?.won ?? 0) ? first.id : undefined;
}

/** @param {Visit} visit @param {string} id */
export const winsOf = (visit, id) =>
  standingsOf(visit).value?.players.find((member) => member.id === id)?.won;

/** The match whose results are on show, once the standings have it. @param {Visit} visit */
export function matchOnShow(visit) {
  const match = standingsOf(visit).value?.matches[0];
  return visit.room.phase === "match_over" && match?.last_round === visit.table?.round && match;
}

/** @param {Visit} visit */
export function lobbyStandings(visit) {
  const year = standingsOf(visit).value;
  return h(
    "section.panel.paper.standings",
    { key: "standings", "data-panel": "standings", "aria-label": t("standings") },
    periodHeading(t("standings.year"), year),
    year && ranking(visit, fewOf(ranked(year.players), LOBBY_ROWS, [visit.me.player])),
    button("standings", () => openStandings(visit), { icon: "chart", label: t("standings.all") }),
  );
}

/** @param {Visit} visit @param {Row} row @param {{isWinner?: boolean, climbed?: number}} [news] */
const chip = (visit, { id, name, avatar: face, place, won }, { isWinner, climbed = 0 } = {}) =>
  h(
    "span.leader",
    { key: id, "data-member": id, "data-mine": id === visit.me.player, "data-winner": isWinner },
    h("span.leader-face", null, avatar(face), won > 0 && h("i", null, number(place))),
    h("span.leader-name", null, bdi(name)),
    h(
      "b",
      null,
      h("span.wins", null, number(won)),
      isWinner && h("bdo.gain", { dir: "ltr" }, `+${number(1)}`),
      climbed > 0 && h("span.climb", null, icon("play")),
    ),
  );

/** @param {Visit} visit */
export function tvStandings(visit) {
  const year = standingsOf(visit).value;
  const rows = ranked(year?.players ?? []).filter(({ played }) => played);
  return (
    rows.length > 0 &&
    h(
      "section.leaders.paper",
      { "aria-label": t("standings") },
      periodHeading(t("standings.year"), year),
      h(
        "div.leader-row",
        null,
        rows.slice(0, LOBBY_ROWS).map((row) => chip(visit, row)),
      ),
    )
  );
}

/** @param {Row[]} winners @param {(row: Row) => number} climb */
function story(winners, climb) {
  if (!winners.length) return t("standings.bot_won");
  const names = allOf(winners.map(({ name }) => h("b", null, bdi(name))));
  if (winners.length > 1) return words("standings.winners", { names });
  const [{ place, won, isShared }] = winners;
  const blanks = { name: names, place, count: won };
  if (place === 1 && !isShared) return words("standings.leads", blanks);
  return words(climb(winners[0]) > 0 ? "standings.climbs" : "standings.has", blanks);
}

/** How the match that has just ended moved them. @param {Visit} visit */
export function resultStandings(visit) {
  const match = matchOnShow(visit);
  const year = standingsOf(visit).value;
  if (!year || !match) return null;
  const ids = match.players.filter(({ won }) => won).map(({ id }) => id);
  const rows = ranked(year.players);
  const before = ranked(
    year.players.map((one) => ({ ...one, won: one.won - +ids.includes(one.id) })),
  );
  const climb = (/** @type {Row} */ row) =>
    Number(before.find(({ id }) => id === row.id)?.place) - row.place;
  const winners = rows.filter(({ id }) => ids.includes(id));
  const shown = fewOf(rows, visit.seat.tv ? TV_RESULT_ROWS : RESULT_ROWS, [
    ...ids,
    visit.me.player,
  ]);
  return h(
    "button.leaders.paper",
    { type: "button", "data-do": "standings", onclick: () => openStandings(visit) },
    h("span.story", null, h("span", null, story(winners, climb)), icon("chart")),
    h(
      "span.leader-row",
      { "aria-hidden": true },
      shown.map((row) => chip(visit, row, { isWinner: ids.includes(row.id), climbed: climb(row) })),
    ),
  );
}
