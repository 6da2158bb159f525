/** The members in order of their wins, each with a bar. */

import { bdi, h } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { number, t } from "../words.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("../generated/protocol.js").MemberRecord} MemberRecord
 * @typedef {MemberRecord & {place: number, isShared: boolean}} Row
 */

/** The column of names is at least this wide. */
const MIN_LETTERS = 6;

/** Those with as many wins share a place. @param {MemberRecord[]} players @returns {Row[]} */
export const ranked = (players) =>
  players.map((player) => ({
    ...player,
    place: 1 + players.filter(({ won }) => won > player.won).length,
    isShared: players.filter(({ won }) => won === player.won).length > 1,
  }));

/** @param {string} period @param {import("./follow.js").Standings} [standings] */
export function periodHeading(period, standings) {
  const { played = 0, evenings = 0 } = standings ?? {};
  const note =
    evenings > 1
      ? t("standings.evenings", { count: evenings })
      : t(played ? "standings.matches" : "standings.none", { count: played });
  return h("h2.period", null, period, " ", standings && h("small", null, note));
}

/**
 * In the lobby a row says who is here, and in the sheet how many matches they have played.
 * @param {Visit} visit @param {Row[]} rows @param {boolean} [showsPlayed]
 */
export function ranking(visit, rows, showsPlayed) {
  const most = Math.max(1, ...rows.map(({ won }) => won));
  /** @param {Row} row */
  function item({ id, name, avatar: face, place, played, won }) {
    const isHere = !!visit.playerById(id)?.online;
    const note = showsPlayed
      ? t("standings.played", { count: played })
      : t(isHere ? "standings.here" : "standings.away");
    return h(
      "li",
      {
        key: id,
        "data-member": id,
        "data-mine": id === visit.me.player,
        "data-leads": place === 1,
        style: { share: won / most },
      },
      h("b.place-number", null, won > 0 ? number(place) : ""),
      avatar(face),
      h("b.name", null, bdi(name)),
      h("small", { "data-here": isHere && !showsPlayed }, note),
      h("i"),
      h("b.wins", { "aria-hidden": true }, number(won)),
      h("span.unseen", null, t("wins", { count: won })),
    );
  }
  const letters = Math.max(MIN_LETTERS, ...rows.map(({ name }) => name.length));
  return h("ol.ranking", { style: { letters } }, rows.map(item));
}
