/**
 * The buttons on the felt. The draw pile and the call have a corner each, which nothing else ever
 * takes, and the rest come and go between them.
 */

import { bdi, h, icon, use } from "../dom.js";
import { faceName } from "../faces.js";
import { card, cardBack } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { standInButton } from "../parts/waiting.js";
import { redrawIn } from "../stage.js";
import { callOf } from "../telling.js";
import { number, t } from "../words.js";
import { placed } from "./boxes.js";
import { pilePlace } from "./seating.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("./boxes.js").Box} Box
 */

const CATCH_DELAY_MS = 1000;

/**
 * On a shared phone a button says whose it is.
 * @param {Visit} visit @param {{seat?: number} | undefined} move
 */
const signature = (visit, move) =>
  move?.seat !== undefined &&
  move.seat !== visit.me.seat &&
  h("small", null, bdi(visit.room.names[move.seat]));

/**
 * A button that stays in its place, and has its name only while its move can be made.
 * @param {Visit} visit @param {Move | undefined} move @param {string} name
 */
const standing = (visit, move, name) => ({
  "data-do": !!move && name,
  "data-taken": !!move && visit.isSending(move),
  "aria-disabled": !move,
  tabindex: !move && -1,
  onclick: () => move && visit.move(move),
});

/** @param {Table} table */
function pileOfCards({ pile, pile_back, side }) {
  const label = [
    t("pile.draw", { count: pile }),
    pile_back && t("pile.back", { face: faceName(pile_back) }),
  ];
  return h(
    "span.pile",
    { role: "img", "aria-label": label.filter(Boolean).join(t("comma")), "data-empty": !pile },
    pile_back ? card(pile_back, { dark: side === "light" }) : cardBack(),
    h("span.count", null, number(pile)),
  );
}

/** The draw pile where nobody draws from it by hand. @param {import("./felt.js").Scene} scene */
export const lyingPile = ({ table, plan }) =>
  h("div.draw-pile.lying.box", { style: placed(pilePlace(plan, false)) }, pileOfCards(table));

/** @param {Visit} visit @param {Table} table @param {Box} box */
export function drawPile(visit, table, box) {
  const [draw] = visit.movesTo("draw");
  const isOnlyWay = !!draw && !!visit.room.rules.hints && !visit.movesTo("play").length;
  const label = draw && table.owed ? t("move.draw_owed", { count: table.owed }) : t("move.draw");
  return h(
    "div.draw-pile.box",
    { style: placed(box), "data-live": !!draw, "data-urged": isOnlyWay },
    pileOfCards(table),
    h(
      "button",
      standing(visit, draw, "move.draw"),
      h("span.label", null, icon("take"), h("span", { "data-fit": true }, label)),
    ),
  );
}

/** @param {Visit} visit @param {Table} table @param {Box} box */
export function callButton(visit, table, box) {
  if (!visit.room.rules.uno_penalty) return null;
  const calls = visit.movesTo("uno");
  const held = (/** @type {Move} */ { seat }) => table.seats[seat ?? Number(visit.me.seat)].cards;
  const call =
    calls.find(({ seat }) => seat === visit.me.seat) ??
    calls.find((one) => held(one) === 1) ??
    calls[0];
  // A call with two cards is allowed, but it is of no use unless one of them is about to go.
  const mayPlay = visit.room.rules.hints ? visit.movesTo("play").length > 0 : !table.owed;
  const isUrged = !!call && (held(call) === 1 || mayPlay || table.ask === "give");
  const word = callOf(visit.room.game);
  return h(
    "button.call.box",
    {
      ...standing(visit, call, "move.uno"),
      "data-urged": isUrged && (visit.me.seat !== null || held(call) === 1),
      style: placed(box),
    },
    h(
      "svg",
      { viewBox: "-38 -37 76 78", "aria-hidden": true },
      h("circle.call-side", { cy: 4, r: 36 }),
      h("circle.call-rim", { r: 36 }),
      h("circle.call-top", { r: 30.5 }),
      use("yellow", { transform: "scale(2.65)" }),
    ),
    h("span", { dir: "auto", "data-fit": true }, word, signature(visit, call)),
  );
}

/** It comes late, so that tapping the spot again and again wins nothing. @param {Visit} visit @param {number} seat */
export function catchButton(visit, seat) {
  const move = visit.movesTo("catch").find(({ target }) => target === seat);
  if (!move || seat === visit.me.seat) return null;
  const wait = Number(visit.exposed.get(seat)) + CATCH_DELAY_MS - performance.now();
  if (wait > 0) redrawIn(wait);
  return (
    wait <= 0 &&
    h(
      "button.catch",
      { dir: "auto", "data-do": "move.catch", onclick: () => visit.move(move) },
      icon("catch"),
      h("span", { "data-fit": true }, t("move.catch")),
      h("span.unseen", null, " ", bdi(visit.room.names[seat])),
    )
  );
}

/**
 * @param {Visit} visit @param {Move | undefined} move @param {string} name
 * @param {string} kind @param {string} picture
 */
const moveButton = (visit, move, name, kind, picture) =>
  move &&
  button(name, () => visit.move(move), {
    key: `${name} ${move.seat}`,
    kind,
    icon: picture,
    label: [t(name), signature(visit, move)],
    "data-taken": visit.isSending(move),
    "data-fit": true,
  });

/** For the person on show, or with no hand on show, for each on this phone. @param {Visit} visit */
export function backButtons(visit) {
  const { seat: shown, seats } = visit.me;
  return (shown === null ? (seats ?? []) : [shown])
    .filter((seat) => visit.playerAt(seat)?.stand_in)
    .map((seat) =>
      button("seat.back", () => visit.command("back", { seat }), {
        key: `back ${seat}`,
        kind: shown === null ? "cream" : "gold",
        icon: "catch",
        label: [t("seat.back"), signature(visit, { seat })],
        "data-fit": true,
      }),
    );
}

/** The answers that are no card and no choice from a list. @param {Visit} visit */
export function answerButtons(visit) {
  if (visit.onShow?.stand_in) return backButtons(visit);
  const challenges = visit.movesTo("challenge").filter(({ target }) => target === undefined);
  const beliefs = visit.movesTo("believe");
  const believeAll = () => Promise.all(beliefs.map((move) => visit.move(move)));
  const buttons = beliefs.length
    ? [
        ...challenges.map((move) => moveButton(visit, move, "move.liar", "danger", "mask")),
        button("move.believe", believeAll, {
          kind: "good",
          icon: "check",
          label: t("move.believe", { count: beliefs.length }),
          "data-fit": true,
        }),
      ]
    : [
        moveButton(visit, challenges[0], "move.challenge", "danger", "doubt"),
        moveButton(visit, visit.movesTo("pass")[0], "move.pass", "cream", "pass"),
      ];
  const answers = [...buttons.filter(Boolean), ...backButtons(visit)];
  return answers.length ? answers : [standInButton(visit)].filter(Boolean);
}

/** @param {import("../dom.js").Content[]} buttons @param {Box} box @param {number} font */
export function actions(buttons, box, font) {
  const columns = buttons.length > 3 ? Math.ceil(buttons.length / 2) : buttons.length;
  return (
    buttons.length > 0 &&
    h(
      "div.actions.box",
      { "data-many": buttons.length > 1, style: { ...placed(box, { font }), columns } },
      buttons,
    )
  );
}
