/** The player's own cards. One leaves on a tap or a drag, without waiting for the server. */

import { find, h } from "../dom.js";
import { byFace, faceName } from "../faces.js";
import { arriveFrom, shake } from "../motion.js";
import { card } from "../parts/card.js";
import { redrawIn } from "../stage.js";
import { t } from "../words.js";
import { middle, placed } from "./boxes.js";
import { draggable } from "./drag.js";
import { pilePoint, placeOf } from "./felt.js";
import { layOutHand } from "./hand-layout.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("./boxes.js").Point} Point
 */

/** @param {Visit} visit @param {HeldCard} held @param {Point} from Where it is, on the felt. */
async function play(visit, held, from) {
  // A quick player's next card waits for the answer to the last.
  if (visit.leaving && !(await visit.settled())) return shake(find(`[data-card="${held.id}"]`));
  const moves = visit.movesWith(held.id);
  visit.hand.leftFrom = from;
  if (moves.length > 1) return visit.pick(visit.hand.picking === held.id ? null : held.id);
  if (!moves.length) shake(find(`[data-card="${held.id}"]`));
  // Only the server knows why a card cannot be played, so it is asked.
  visit.move(moves[0] ?? { do: "play", card: held.id });
}

/** Arrow keys walk along the hand, which is not mirrored in any language. @param {KeyboardEvent} event */
function walk(event) {
  const from = /** @type {Element} */ (event.target);
  const to = {
    ArrowLeft: from.previousElementSibling,
    ArrowRight: from.nextElementSibling,
    Home: find(".hand button"),
    End: find(".hand button:last-child"),
  }[event.key];
  if (to instanceof HTMLElement) to.focus();
}

/** The hand in order, with the card whose place stays empty for now. @param {Visit} visit */
function cardsAndGap({ me, hand: { gap }, leaving }) {
  const wait = gap ? gap.until - performance.now() : 0;
  if (wait > 0) redrawIn(wait);
  const cards = me.hand.filter(({ id }) => id !== leaving?.card);
  const empty = gap && wait > 0 && !cards.some(({ id }) => id === gap.card.id) ? gap.card : null;
  const places = empty ? [...cards, empty] : cards;
  return { empty, places: places.sort((a, b) => byFace(a.face, b.face) || a.id - b.id) };
}

/**
 * @param {Visit} visit @param {import("./felt.js").Scene} scene
 * @param {import("./layout.js").Layout} layout
 */
export function hand(visit, scene, { panel, felt, scale }) {
  const { empty, places: cards } = cardsAndGap(visit);
  if (!cards.length) return null;
  const { isTiles, wide, tall, rise, scrolls, places } = layOutHand(
    cards.length,
    panel,
    scale,
    scene.isLarge,
  );
  const { fresh, arrivals, picking } = visit.hand;
  const hasHints = !!visit.room.rules.hints && !visit.leaving;
  const isPlayable = (/** @type {number} */ id) => hasHints && visit.movesWith(id).length > 0;
  const source = arrivals.from === null ? pilePoint(scene) : placeOf(scene, arrivals.from).portrait;
  const buttons = cards.map((held, index) => {
    if (held === empty) return null;
    const { id, face, liar } = held;
    const { x, y } = middle(places[index]);
    const onFelt = { x: x + panel.x - felt.x, y: y + panel.y - felt.y };
    const notes = [
      liar && t("hand.liar"),
      fresh.has(id) && t("hand.new"),
      isPlayable(id) && t("hand.playable"),
    ];
    const order = arrivals.cards.indexOf(id);
    const delay = Math.min(70, 500 / arrivals.cards.length) * order;
    return h(
      "button.box",
      {
        key: id,
        "aria-label": [faceName(face), ...notes].filter(Boolean).join(t("comma")),
        "data-card": id,
        "data-face": face,
        "data-playable": isPlayable(id),
        "data-new": fresh.has(id),
        "data-taken": id === picking,
        style: { ...placed(places[index]), lean: places[index].lean },
        onclick: () => play(visit, held, onFelt),
        onpointerdown:
          !scrolls &&
          draggable(
            (by) => onFelt.y + by.y < felt.h && onFelt.x + by.x < felt.w,
            (by) => play(visit, held, { x: onFelt.x + by.x, y: onFelt.y + by.y }),
          ),
      },
      h(
        "span",
        { mount: order >= 0 && arriveFrom(source, onFelt, 0.6, delay) },
        card(face, { tile: isTiles, dark: scene.table.side === "dark", liar }),
      ),
    );
  });
  return h(
    "div.hand.box",
    {
      role: "group",
      "aria-label": t("hand", { count: visit.me.hand.length }),
      "data-tiles": isTiles,
      "data-choosing":
        hasHints && visit.moves.some((move) => move.card !== undefined || move.do === "draw"),
      "data-scrolls": scrolls,
      style: placed(panel, { wide, tall, rise }),
      onkeydown: walk,
    },
    buttons,
  );
}
