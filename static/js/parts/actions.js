/**
 * The buttons under the thumb. Each has a place of its own, so a doubled tap never hits another.
 */

import { bdi, h } from "../dom.js";
import { redrawIn } from "../stage.js";
import { callOf } from "../telling.js";
import { number, t, words } from "../words.js";
import { button } from "./controls.js";

/** @typedef {import("../visit.js").Visit} Visit */

/**
 * @param {Visit} visit @param {Move | undefined} move @param {string} name
 * @param {Parameters<typeof button>[2]} more
 */
const moveButton = (visit, move, name, more) =>
  move &&
  button(name, () => visit.move(move), {
    key: `${name} ${move.seat}`,
    "data-taken": [...visit.sending].some((sent) => sent.do === move.do && sent.seat === move.seat),
    ...more,
  });

/**
 * On a shared phone a button says whose it is.
 * @param {Visit} visit
 * @param {Move} move
 * @param {string} text
 */
const signed = (visit, { seat }, text) =>
  seat === undefined || seat === visit.me.seat
    ? text
    : [text, h("small", null, bdi(visit.room.names[seat]))];

/** @param {Visit} visit */
export const callButtons = (visit) =>
  visit.movesTo("uno").map((move) =>
    moveButton(visit, move, "move.uno", {
      kind: "call",
      label: signed(visit, move, callOf(visit.room.game)),
    }),
  );

/** @param {Visit} visit @param {Table} table */
function countdown(visit, { ms_left }) {
  if (ms_left === null) return null;
  const left = Math.max(0, visit.heardAt + ms_left - performance.now());
  if (left) redrawIn(left % 1000 || 1000);
  return h("span.countdown", { role: "timer" }, number(Math.ceil(left / 1000)));
}

/** @param {Visit} visit @param {Table} table */
function verdictButtons(visit, table) {
  const beliefs = visit.movesTo("believe");
  const believeAll = () => Promise.all(beliefs.map((move) => visit.move(move)));
  return h(
    "div.actions.verdict",
    null,
    visit.movesTo("challenge").map((move) =>
      moveButton(visit, move, "move.liar", {
        kind: "danger",
        label: signed(visit, move, t("move.liar")),
      }),
    ),
    countdown(visit, table),
    button("move.believe", believeAll, {
      kind: "good",
      label: t("move.believe", { count: beliefs.length }),
    }),
    callButtons(visit),
  );
}

/** @param {Visit} visit @param {Table} table */
export function actions(visit, table) {
  if (visit.player?.stand_in) {
    return h(
      "div.actions.verdict",
      null,
      button("seat.back", () => visit.command("back"), { kind: "gold" }),
    );
  }
  if (visit.movesTo("believe").length) return verdictButtons(visit, table);
  const challenge = visit.movesTo("challenge").find((move) => move.target === undefined);
  const draw = table.owed ? words("move.draw_owed", { count: table.owed }) : t("move.draw");
  return h(
    "div.actions",
    null,
    moveButton(visit, visit.movesTo("draw")[0], "move.draw", { kind: "cream", label: draw }),
    moveButton(visit, visit.movesTo("pass")[0], "move.pass", { kind: "cream" }),
    moveButton(visit, challenge, "move.challenge", { kind: "danger" }),
    h("span.calls", null, callButtons(visit)),
  );
}
