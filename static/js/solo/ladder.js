/** The ladder: the rivals from the lowest up, my record against each, and a game with one. */

import { h, icon } from "../dom.js";
import { isBusy } from "../entering.js";
import { myself } from "../names.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { sunburst } from "../parts/ornaments.js";
import { saved } from "../saved.js";
import { chosen, makeRoom } from "../screens/home.js";
import { openSheet, redraw } from "../stage.js";
import { forgetSeat } from "../tickets.js";
import { number, t } from "../words.js";
import { pacePicker } from "./computer.js";
import { nextRival, RIVALS, recordAgainst, rungsClimbed } from "./rungs.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {typeof RIVALS[number]} Rival
 */

/**
 * One round, by the game's own rules.
 * @param {Rival} rival @param {string} game @param {Visit} [before] The room that is left for it.
 */
export function play({ level, avatar }, game, before) {
  const { pace } = saved();
  const commands = /** @type {Command[]} */ ([
    { type: "add_bot", level, avatar, name: t(`rival.${level}`) },
    { type: "start" },
  ]);
  const body = { ...myself([avatar]), game, options: pace ? { bot_pace: pace } : {} };
  const leave = () => {
    if (!before) return;
    before.link.send({ type: "leave" });
    if (!before.room.title) forgetSeat(before.seat.token);
  };
  makeRoom("ladder.play", { solo: true, rival: level }, commands, body, leave);
}

/** @param {Rival} rival */
function portrait({ level, avatar: face }) {
  const { played, won } = recordAgainst(level);
  return h(
    "div.rival",
    { "aria-live": "polite" },
    h("div.rival-face", { key: level }, sunburst(), avatar(face)),
    h(
      "div",
      null,
      h("h3", null, t(`rival.${level}`), " ", h("small", null, t(`level.${level}`))),
      h("p", null, t(`rival.${level}.about`)),
      h("b.record", null, played ? t("ladder.record", { won, played }) : t("ladder.new")),
    ),
  );
}

/** @param {Rival} rival @param {number} index @param {Rival} shown @param {() => void} onclick */
function rung(rival, index, shown, onclick) {
  const climbed = rungsClimbed();
  const state = index < climbed ? "beaten" : index > climbed && "locked";
  return h(
    "li",
    { "data-state": state },
    h(
      "button",
      { "data-rival": rival.level, "aria-pressed": rival === shown, onclick },
      h(
        "span.rung-face",
        null,
        avatar(rival.avatar),
        h(
          "span.rung-mark",
          { "aria-hidden": true },
          state ? icon(state === "locked" ? "lock" : "check") : number(index + 1),
        ),
      ),
      h("b", null, t(`rival.${rival.level}`)),
      state && h("span.unseen", null, t("comma"), t(`ladder.${state}`)),
    ),
  );
}

/** @param {Visit} [visit] The room of the last game, if the ladder is opened from its results. */
export function open(visit) {
  const game = visit?.room.game ?? chosen().game;
  let shown = nextRival();
  const showRival = (/** @type {Rival} */ rival) => () => {
    shown = rival;
    redraw();
  };
  function sheet() {
    const count = rungsClimbed();
    const name = (/** @type {Rival} */ { level }) => ({ name: t(`rival.${level}`) });
    return [
      h(
        "ol.ladder",
        { "aria-label": t("results.climbed", { count, all: RIVALS.length }) },
        RIVALS.map((rival, index) => rung(rival, index, shown, showRival(rival))),
      ),
      portrait(shown),
      RIVALS.indexOf(shown) > count
        ? h("p.closed", null, icon("lock"), t("ladder.first", name(nextRival())))
        : button("ladder.play", () => play(shown, game, visit), {
            kind: "gold.large",
            icon: "deal",
            label: t("ladder.play", name(shown)),
            "data-taken": isBusy("ladder.play"),
          }),
      h("h3", null, t("option.bot_pace")),
      pacePicker(),
    ];
  }
  openSheet("ladder", () => t("ladder.title", { game: t(`game.${game}`) }), sheet);
}
