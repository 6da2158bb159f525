/** Choosing a game and a level. */

import { catalog } from "../api.js";
import { h, icon } from "../dom.js";
import { gamePage } from "../games/index.js";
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
