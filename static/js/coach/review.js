/** The review of a finished round: the chance of winning move by move, and the worst decisions. */

import { api } from "../api.js";
import { bdi, h, icon, textOf } from "../dom.js";
import { attempt } from "../entering.js";
import { carpetOf } from "../games/index.js";
import { openBundle } from "../open.js";
import { button, choices } from "../parts/controls.js";
import { dealButton } from "../parts/deal.js";
import { footer, sunburst } from "../parts/ornaments.js";
import { isOpen, openSheet, redraw, toast } from "../stage.js";
import { roundName } from "../standings.js";
import { number, percent, t, words } from "../words.js";
import { chart } from "./chart.js";
import { mistakeInPictures, readLine } from "./mistakes.js";

/**
 * `cards` is the size of the hand after each move, where the review has no chances.
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {{round: number, review: Review, names: string[], moves: string[], seats: number[],
 *   cards: number[], shown: number}} Study
 */

/**
 * The seats that this phone's people had. Of an earlier round, only the names are known.
 * @param {Visit} visit @param {number} round @param {string[]} names
 */
function ownSeats(visit, round, names) {
  const own = visit.room.players.filter((player) => visit.isOnThisPhone(player));
  const isOnShow = visit.table?.round === round;
  return own
    .map(({ id, name }) => (isOnShow ? visit.room.seats.indexOf(id) : names.indexOf(name)))
    .filter((seat) => seat >= 0);
}

/**
 * Null if nobody on this phone played in that round.
 * @param {Visit} visit @param {number} round @param {number} [wanted] A seat.
 * @returns {Promise<Study | null>}
 */
async function fetchStudy(visit, round, wanted) {
  const { code, token } = visit.seat;
  const get = (part = "") => api(`rooms/${code}/rounds/${round}${part}`, { token });
  const { players: names, moves } = await get();
  const seats = ownSeats(visit, round, names);
  if (!seats.length) return null;
  const seat = wanted ?? seats[0];
  /** @type {Review} */
  const review = await get(`/review?seat=${seat}`);
  /** @type {Step[]} */
  const steps = review.chances.length ? [] : (await get("/steps")).steps;
  const cards = steps.map(({ hands }) => hands[seat].length);
  return { round, review, names, moves, seats, cards, shown: 0 };
}

/** Counts the seat's own moves, apart from calls. @param {Study} study @param {Mistake} mistake */
function placeOf({ moves, review }, { move }) {
  const lines = moves.slice(0, move + 1).map((text) => readLine(text));
  const own = lines.filter((line) => line.seat === review.seat && !/^(uno|catch)/.test(line.do));
  return t("review.move", { count: own.length });
}

/** @param {Visit} visit @param {Study} study */
function endOf({ table }, { round, review, names }) {
  const winners = table?.round === round ? table.winners : [];
  if (winners.includes(review.seat)) return t("review.won");
  const name = winners.length === 1 && names[winners[0]];
  // A long name would run into the other labels.
  if (!name || name.length > 12) return t("review.end");
  return textOf(words("results.winner", { names: name, count: 1 }));
}

/** @param {string} key @param {number[]} values @param {(value: number) => string} format */
const told = (key, values, format) =>
  t(key, {
    first: format(values[0]),
    low: format(Math.min(...values)),
    high: format(Math.max(...values)),
  });

/** @param {Study} study @param {string} end */
function chanceChart(study, end) {
  const { chances, mistakes } = study.review;
  const values = [1 / study.names.length, ...chances.map(({ chance }) => chance)];
  const placeIn = (/** @type {Mistake} */ { move }) =>
    1 + chances.findIndex((point) => point.move === move);
  const mistake = mistakes[study.shown];
  const isLow = Math.max(...values, ...mistakes.map((one) => one.better_chance)) < 0.62;
  return chart({
    values,
    end,
    top: isLow ? 0.62 : 1,
    ticks: isLow ? [0, 0.25, 0.5] : [0, 0.5, 1],
    format: percent,
    told: told("review.chances.told", values.slice(0, -1), percent),
    dots: mistakes.map(placeIn),
    mark: mistake && {
      at: placeIn(mistake),
      from: mistake.better_chance,
      label: t("review.drop", {
        from: percent(mistake.better_chance),
        to: percent(mistake.played_chance),
      }),
      place: placeOf(study, mistake),
    },
  });
}

/** @param {Study} study @param {string} end */
function cardChart({ cards, review }, end) {
  const top = 2 * Math.ceil(Math.max(...cards) / 2);
  return chart({
    values: cards,
    end,
    top,
    ticks: [0, top / 2, top],
    format: number,
    told: told("review.cards.told", cards, number),
    dots: review.mistakes.map(({ move }) => move + 1),
  });
}

/** @param {Study} study */
function verdict(study) {
  const { mistakes, judged, chances } = study.review;
  const mistake = mistakes[study.shown];
  const key = mistake ? (study.shown ? "other" : "worst") : judged ? "clean" : "unjudged";
  const showOther = (/** @type {number} */ shown) => {
    study.shown = shown;
    redraw();
  };
  const place = (/** @type {number} */ index) => placeOf(study, mistakes[index]);
  return h(
    "section.verdict-panel.paper",
    { "data-verdict": key },
    h("h3.cartouche", null, t(`review.${key}`)),
    h(
      "div.column",
      { "aria-live": "polite" },
      mistake
        ? mistakeInPictures(mistake, study.names, chances.length > 0)
        : [
            h("div.seal", null, judged && sunburst(), icon(judged ? "check" : "doubt")),
            h("p.reason", null, t(`review.${key}.about`)),
          ],
    ),
    mistakes.length > 1 &&
      choices("review.which", [...mistakes.keys()], study.shown, place, showOther),
  );
}

/** @param {Visit} visit @param {Study} study */
function otherStudies(visit, { round, review, names, seats }) {
  const { rounds } = visit.room;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    open(visit, Number(target.value));
  const nameAt = (/** @type {number} */ seat) => bdi(names[seat]);
  return {
    people:
      seats.length > 1 &&
      h(
        "div.paper",
        null,
        choices("review.who", seats, review.seat, nameAt, (seat) => open(visit, round, seat)),
      ),
    rounds:
      rounds.length > 1 &&
      h(
        "select",
        { "aria-label": t("review.round"), value: String(round), onchange },
        rounds.map((round) =>
          h("option", { key: round, value: String(round) }, roundName(visit.room, round)),
        ),
      ),
  };
}

/** @param {Visit} visit @param {Study} study */
function sheet(visit, study) {
  const { room } = visit;
  const { round, review, shown } = study;
  const hasChances = review.chances.length > 0;
  const { people, rounds } = otherStudies(visit, study);
  const watch = () => openBundle("replay", visit, round, review.mistakes[shown]?.move);
  const isBetweenRounds = room.phase === "round_over" || room.phase === "match_over";
  return h(
    "div.review",
    { style: carpetOf(room.game) },
    h(
      "div.scroller",
      { tabindex: 0, role: "group", "aria-label": t("review") },
      people,
      h(
        "section.chart-panel.paper",
        null,
        h("h3", null, t(hasChances ? "review.chances" : "review.cards")),
        (hasChances ? chanceChart : cardChart)(study, endOf(visit, study)),
      ),
      verdict(study),
      review.judged && h("p.tagline", null, t("review.luck")),
      rounds,
    ),
    footer(
      button("review.watch", watch, { icon: "play" }),
      isBetweenRounds &&
        dealButton(visit, room.phase === "match_over" ? "results.again" : "results.next"),
    ),
  );
}

/** @param {Visit} visit @param {number} [round] @param {number} [seat] */
export function open(visit, round = Math.max(...visit.room.rounds), seat = undefined) {
  const wasOpen = isOpen("review");
  return attempt("review", async () => {
    const study = await fetchStudy(visit, round, seat);
    // On a slow link, the player may have gone on before the answer came.
    if (wasOpen !== isOpen("review") || !location.pathname.endsWith(visit.seat.code)) return;
    if (!study) return toast(t("review.absent"));
    openSheet(
      "review",
      () => t("review.title"),
      () => sheet(visit, study),
    );
  });
}
