/** All the standings: by period and game, who beats whom, the last matches, and the download. */

import { api } from "../api.js";
import { bdi, h } from "../dom.js";
import { download } from "../download.js";
import { avatar } from "../parts/avatar.js";
import { button, choices } from "../parts/controls.js";
import { openSheet, redraw, toast } from "../stage.js";
import { allOf, dayOf, language, listOf, number, refusalText, t, words } from "../words.js";
import { standingsOf } from "./follow.js";
import { periodHeading, ranked, ranking } from "./ranking.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("./follow.js").Standings} Standings
 * @typedef {import("./ranking.js").MemberRecord} MemberRecord
 */

const PERIODS = ["tonight", "year", "all"];
const HALF_A_YEAR_MS = 183 * 24 * 3600 * 1000;

/** One member against each of the others. @param {MemberRecord} one @param {MemberRecord[]} players */
function duels(one, players) {
  const rows = players
    .map((other) => ({ other, wins: one.beats[other.id] ?? 0, losses: other.beats[one.id] ?? 0 }))
    .filter(({ wins, losses }) => wins + losses > 0);
  return h(
    "ul.duels",
    null,
    rows.map(({ other, wins, losses }) =>
      h(
        "li",
        { key: other.id, "data-member": other.id, style: { share: wins / (wins + losses) } },
        h(
          "span.unseen",
          null,
          words("standings.duel", { name: bdi(one.name), other: bdi(other.name), wins, losses }),
        ),
        h(
          "div",
          { "aria-hidden": true },
          avatar(one.avatar),
          h("b", null, number(wins)),
          h("i"),
          h("b", null, number(losses)),
          avatar(other.avatar),
          h("span.name", null, bdi(other.name)),
        ),
      ),
    ),
  );
}

/** @param {Standings} standings @param {string} chosen @param {(id: string) => void} choose */
function rivalries({ players }, chosen, choose) {
  const met = players.filter(
    ({ id, beats }) => Object.keys(beats).length || players.some((other) => other.beats[id]),
  );
  const one = met.find(({ id }) => id === chosen) ?? met[0];
  const onchange = (/** @type {Event} */ { target }) =>
    choose(/** @type {HTMLSelectElement} */ (target).value);
  return (
    one && [
      h(
        "div.rivalry",
        null,
        h("h3", null, t("standings.beats"), " ", h("small", null, t("standings.all_time"))),
        h(
          "select",
          {
            "data-do": "standings.beats",
            "aria-label": t("standings.beats"),
            value: one.id,
            onchange,
          },
          met.map(({ id, name }) => h("option", { key: id, value: id }, name)),
        ),
      ),
      duels(one, met),
    ]
  );
}

/** @param {import("../generated/protocol.js").PastMatch} match */
function pastMatch({ number: key, game, ended, players }) {
  const year = Date.now() - ended * 1000 > HALF_A_YEAR_MS ? "numeric" : undefined;
  const day = dayOf(ended * 1000, { year, month: "short" });
  /** @param {boolean} hasWon */
  const names = (hasWon) =>
    players.filter(({ won }) => won === hasWon).map(({ name }) => bdi(name));
  const winners = names(true);
  return h(
    "li",
    { key },
    h(
      "b",
      null,
      winners.length
        ? words("standings.won", { names: allOf(winners), count: winners.length })
        : t("standings.other_won"),
    ),
    h("small", null, day),
    h("small", null, listOf([t(`game.${game}`), ...names(false)])),
  );
}

/** @param {Visit} visit @param {string} query */
async function downloadCsv({ seat: { code, token } }, query) {
  const path = `rooms/${code}/standings.csv?${query}&lang=${language()}`;
  download(await api(path, { token, asFile: true }), "standings.csv");
}

/** @param {Visit} visit */
export function openStandings(visit) {
  const chosen = { period: "year", game: "", member: visit.me.player };
  /** The last that came stay on show while others are on their way. @type {Standings | undefined} */
  let shown;
  /** @param {keyof typeof chosen} what */
  const choose = (what) => (/** @type {string} */ value) => {
    chosen[what] = value;
    redraw();
  };
  const periodName = (/** @type {string} */ period) =>
    t(period === "all" ? "standings.all_time" : `standings.${period}`);

  function sheet() {
    const query = `period=${chosen.period}${chosen.game && `&game=${chosen.game}`}`;
    const { value, refusal } = standingsOf(visit, query);
    shown = value ?? (refusal ? undefined : shown);
    const periods = choices("standings", PERIODS, chosen.period, periodName, choose("period"));
    if (!shown) return [periods, h("p.tagline", null, refusal && refusalText(refusal))];
    const gameName = (/** @type {string} */ id) => t(id ? `game.${id}` : "standings.all_games");
    const save = () => downloadCsv(visit, query).catch((problem) => toast(refusalText(problem)));
    const rows = ranked(shown.players).filter(({ played }) => played);
    return [
      periods,
      shown.games.length > 1 &&
        choices("standings.game", ["", ...shown.games], chosen.game, gameName, choose("game")),
      h(
        "div.standings",
        { "aria-busy": !value },
        periodHeading(periodName(chosen.period), shown),
        rows.length ? ranking(visit, rows, true) : h("p", null, t("standings.what_counts")),
      ),
      rivalries(shown, chosen.member, choose("member")),
      button("standings.download", save, { icon: "save" }),
      shown.matches.length > 0 && [
        h("h3", null, t("standings.last")),
        h("ol.past-matches", null, shown.matches.map(pastMatch)),
      ],
    ];
  }
  openSheet("standings", () => t("standings"), sheet);
}
