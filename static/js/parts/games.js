/** Choosing a game and a language, and opening the sheets that are fetched only when wanted. */

import { catalog } from "../api.js";
import { h, icon } from "../dom.js";
import { load } from "../load.js";
import { save } from "../saved.js";
import { site } from "../site.js";
import { redraw, toast } from "../stage.js";
import { language, loadLanguage, t } from "../words.js";
import { cardFan } from "./card.js";
import { choices } from "./controls.js";

/** @type {Record<string, string[]>} */
const EMBLEMS = {
  classic: ["blue-2", "red-7"],
  flip: ["yellow-5", "purple-flip"],
  liars: ["green-3", "red-skip*"],
  haft: ["spades-k", "hearts-7"],
  nomercy: ["red-draw4", "wild-draw10"],
};

/** @param {string} game */
export const emblem = (game) => cardFan(EMBLEMS[game] ?? EMBLEMS.classic);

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

/** @param {string | undefined} chosen @param {(level: string) => unknown} choose */
export const levelPicker = (chosen, choose) =>
  choices("level", catalog.bots, chosen, (level) => t(`level.${level}`), choose);

const sayUnreachable = () => toast(t("error.unreachable"));

/** @param {string} game @param {Options} [rules] Without them, the game's own. */
export const openGuide = (game, rules) =>
  load("guide").then((guide) => guide.open(game, rules), sayUnreachable);

/** @param {import("../visit.js").Visit} visit */
export const openReplay = (visit) =>
  load("replay").then((replay) => replay.open(visit), sayUnreachable);

/** A button for each of the other languages. */
export const languageButtons = () =>
  Object.entries(site.languages)
    .filter(([tag]) => tag !== language())
    .map(([tag, name]) => {
      const onclick = () =>
        loadLanguage(tag).then(() => {
          save({ language: tag });
          redraw();
        }, sayUnreachable);
      return h(
        "button.button.quiet",
        { lang: tag, "data-do": "language", onclick },
        icon("globe"),
        name,
      );
    });
