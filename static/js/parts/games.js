/** Choosing a game and a level, and opening the sheets that are fetched only when wanted. */

import { catalog } from "../api.js";
import { h, icon } from "../dom.js";
import { gamePage } from "../games/index.js";
import { load } from "../load.js";
import { toast } from "../stage.js";
import { t } from "../words.js";
import { cardFan } from "./card.js";
import { choices } from "./controls.js";

/** @param {string | undefined} game */
export const emblem = (game) => cardFan(gamePage(game).emblem);

/** @param {string} chosen @param {(game: string) => unknown} choose */
export const gamePicker = (chosen, choose) =>
  h(
    "div.games",
    null,
    choices(
      "game",
      catalog.games.map(({ id }) => id),
      chosen,
      (id) => [emblem(id), h("span", null, t(`game.${id}`))],
      choose,
    ),
  );

/** The levels that are no rival of the ladder. */
const LEVELS = catalog.bots.filter((bot) => !catalog.ladder.some(({ level }) => level === bot));

/**
 * A level shows as that many stars.
 * @param {string | undefined} chosen @param {(level: string) => unknown} choose
 */
export function levelPicker(chosen, choose) {
  const label = (/** @type {string} */ level) => {
    const stars = Array.from({ length: LEVELS.indexOf(level) + 1 }, () => icon("star"));
    return [h("span.stars", null, stars), t(`level.${level}`)];
  };
  return choices("level", LEVELS, chosen, label, choose);
}

export const sayUnreachable = () => toast(t("error.unreachable"));

/** @param {string} game @param {Options} [rules] Without them, the game's own. */
export const openGuide = (game, rules) =>
  load("guide").then((guide) => guide.open(game, rules), sayUnreachable);

/**
 * @param {import("../visit.js").Visit} visit
 * @param {number} [round] @param {number} [move] It opens just before this move of the record.
 */
export const openReplay = (visit, round, move) =>
  load("replay").then((replay) => replay.open(visit, round, move), sayUnreachable);

/** @param {import("../visit.js").Visit} visit */
export const openReview = (visit) =>
  load("review").then((review) => review.open(visit), sayUnreachable);

/** @param {import("../visit.js").Visit} [visit] */
export const openLadder = (visit) =>
  load("ladder").then((ladder) => ladder.open(visit), sayUnreachable);

export const openLesson = () => load("lesson").then((lesson) => lesson.open(), sayUnreachable);

/** @param {import("../visit.js").Visit} visit */
export const openOptions = (visit) =>
  load("options").then((options) => options.open(visit), sayUnreachable);
