/** The players round the tray: a face, a fan of backs with its count, a name and a score. */

import { h, icon, textOf, use } from "../dom.js";
import { byFace, readFace } from "../faces.js";
import { avatar } from "../parts/avatar.js";
import { callOf } from "../telling.js";
import { number, t, words } from "../words.js";
import { placed } from "./boxes.js";
import { clockRing } from "./clocks.js";
import { placeOf } from "./felt.js";
import { markFacts, ruleMarks } from "./marks.js";
import { LETTER, nameIn } from "./names.js";

/** @typedef {import("./felt.js").Scene} Scene */

const MOST_IN_FAN = 12;
/** Widths, in ems. */
const [PLATE_PADDING, BADGE] = [0.6, 2.8];

/** @param {string} selector @param {string} picture */
const star = (selector, picture) => h(selector, { viewBox: "-11 -11 22 22" }, use(picture));

/** Who comes after the seat on turn. @param {Table} table */
export function nextSeat({ turn, direction, seats }) {
  if (turn === null) return null;
  let seat = turn;
  do seat = (seat + direction + seats.length) % seats.length;
  while (seats[seat].out && seat !== turn);
  return seat;
}

/**
 * Where faces are known, as with Flip's backs, each card shows its colour and that colour's shape.
 * @param {number} count @param {string[] | undefined} faces @param {number} side
 */
function fan(count, faces, side) {
  const shown = Math.min(count, MOST_IN_FAN);
  const step = Math.min(faces ? 16 : 13, 58 / Math.max(1, shown - 1));
  const sorted = faces && [...faces].sort(byFace);
  return h(
    "svg.backs-fan",
    { viewBox: "-20 -38.5 40 38.5", "aria-hidden": true },
    Array.from({ length: shown }, (_, index) => {
      const transform = `rotate(${side * ((index - (shown - 1) / 2) * step + 4)})`;
      if (!sorted) return use("mini", { transform });
      const { color } = readFace(sorted[Math.floor((index * count) / shown)]);
      return h(
        "g",
        { transform, "data-color": color },
        h("rect", { x: -10, y: -37, width: 20, height: 28.5, rx: 2.5 }),
        use(color === "wild" ? "yellow" : color, { transform: "translate(0 -28) scale(.5)" }),
      );
    }),
  );
}

/** A call that was made is filled in. One card without a call has only the outline. */
function badge(/** @type {Scene} */ { game, hasCalls }, /** @type {Seat} */ { uno, called }) {
  const word = callOf(game).replace(/[!¡]/g, "");
  const isCalled = called || !hasCalls;
  return (
    (uno || called) &&
    h(
      "span.badge",
      { "data-called": isCalled },
      isCalled ? word : t("seat.uncalled", { call: word }),
    )
  );
}

/** @param {Scene} scene @param {number} seat */
function seatAt(scene, seat) {
  const { table, names, plan, moment } = scene;
  const { cards, out, hand, backs, team, score, marks } = table.seats[seat];
  const faces = hand ?? backs;
  const place = placeOf(scene, seat);
  const isMine = seat === scene.mine;
  const isAsked = table.waiting.includes(seat);
  const isHit = moment?.hit === seat;
  const presence = scene.presence(seat);
  const button = scene.seatButton(seat);
  const facts = [
    out ? t("seat.out") : t("cards", { count: cards }),
    team && t("seat.team", { team }),
    presence && t(presence.word),
    ...markFacts(marks),
    isAsked && t("seat.asked"),
  ];
  const badges = !table.winners.length && badge(scene, table.seats[seat]);
  // Where they would leave nothing of the name, the badges go beside the score.
  const room = place.w / plan.font - PLATE_PADDING;
  const isTight = scene.hasScores && room < names[seat].length * LETTER + BADGE;
  const name = nameIn(names[seat], badges && !isTight ? room - BADGE : room);
  const held = place.fanSide !== 0 && fan(cards, faces, place.fanSide);
  const showCards = faces?.length && !button && scene.showCards;
  return h(
    isMine ? "div.seat.mine.box" : "li.seat.box",
    {
      key: seat,
      style: { ...placed(place), side: place.fanSide },
      "data-seat": seat,
      "data-edge": place.edge,
      "data-fanless": !place.fanSide,
      "data-asked": isAsked,
      "data-hit": isHit,
      "data-out": out,
      "data-away": presence?.word === "seat.away",
    },
    held && showCards
      ? h(
          "button.backs",
          {
            "aria-label": textOf(words(hand ? "seat.hand" : "seat.backs", { name: names[seat] })),
            onclick: () => showCards(seat),
          },
          held,
        )
      : held,
    h(
      "span.portrait",
      { "aria-hidden": true },
      (isAsked || isHit) && star("svg.halo", "sun"),
      avatar(scene.avatars[seat]),
      isAsked && clockRing(table, scene.heardAt),
      presence && h("span.presence", null, icon(presence.picture)),
      !!team && h("span.team", { style: { hue: team * 72 } }, number(team)),
      marks && h("span.seat-marks", null, ruleMarks(marks)),
    ),
    h("span.count", { "aria-hidden": true }, out ? icon("close") : number(cards)),
    plan.isCrowded &&
      seat === nextSeat(table) &&
      h("span.next-tag", { dir: "auto" }, t("seat.next")),
    h(
      "span.nameplate",
      { "data-covered": !!button },
      h(
        "span",
        null,
        isMine && scene.isMineAlone ? h("span", null, t("seat.you")) : name,
        !isTight && badges,
      ),
      scene.hasScores &&
        h(
          "span",
          null,
          h("span.score", null, star("svg", "yellow"), number(score)),
          isTight && badges,
        ),
    ),
    h("span.unseen", null, words("seat.facts", { facts: facts.filter(Boolean).join(t("comma")) })),
    button,
  );
}

/** @param {Scene} scene */
export function seats(scene) {
  const { bottom, mine, table } = scene;
  const count = table.seats.length;
  const others = table.seats
    .map((_, index) => (bottom + index) % count)
    .filter((seat) => seat !== mine);
  return [
    h(
      "ul.seats",
      { "aria-label": t("people") },
      others.map((seat) => seatAt(scene, seat)),
    ),
    mine !== null && seatAt(scene, mine),
  ];
}
