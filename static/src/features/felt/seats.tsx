/** The players round the tray: a face, a fan of backs with its count, a name and a score. */

import { byFace, readFace } from "@/cards/faces";
import { markFacts, ruleMarks } from "@/cards/marks";
import { Fragment, h, textOf } from "@/platform/dom";
import type { Seat } from "@/platform/protocol";
import { number, t, words } from "@/platform/words";
import { callOf } from "@/session/telling";
import { avatar } from "@/ui/avatar";
import { placed } from "@/ui/boxes";
import { icon, use } from "@/ui/icons";
import { clockRing } from "./clocks";
import { nextSeat, placeOf, type Scene } from "./scene";
import { LETTER, nameIn } from "./squeezed-name";

const MOST_IN_FAN = 12;
/** Widths, in ems. */
const [PLATE_PADDING, BADGE] = [0.6, 2.8];

const star = (picture: string, kind?: string) => (
  <svg class={kind} viewBox="-11 -11 22 22">
    {use(picture)}
  </svg>
);

/**
 * Where faces are known, as with Flip's backs, each card shows its colour and that colour's shape.
 */
function fan(count: number, faces: readonly string[] | undefined, side: number) {
  const shown = Math.min(count, MOST_IN_FAN);
  const step = Math.min(faces ? 16 : 13, 58 / Math.max(1, shown - 1));
  const sorted = faces && [...faces].sort(byFace);
  return (
    <svg class="backs-fan" viewBox="-20 -38.5 40 38.5" aria-hidden="true">
      {Array.from({ length: shown }, (_, index) => {
        const transform = `rotate(${side * ((index - (shown - 1) / 2) * step + 4)})`;
        if (!sorted) return use("mini", { transform });
        const { color } = readFace(sorted[Math.floor((index * count) / shown)]);
        return (
          <g transform={transform} data-color={color}>
            <rect x={-10} y={-37} width={20} height={28.5} rx={2.5} />
            {use(color === "wild" ? "yellow" : color, { transform: "translate(0 -28) scale(.5)" })}
          </g>
        );
      })}
    </svg>
  );
}

/** A call that was made is filled in. One card without a call has only the outline. */
function badge({ game, hasCalls }: Scene, { uno, called }: Seat) {
  const word = callOf(game).replace(/[!¡]/g, "");
  const isCalled = called || !hasCalls;
  return (
    (uno || called) && (
      <span class="badge" data-called={isCalled}>
        {isCalled ? word : t("seat.uncalled", { call: word })}
      </span>
    )
  );
}

function seatAt(scene: Scene, seat: number) {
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
  const Tag = isMine ? "div" : "li";
  return (
    <Tag
      class={isMine ? "seat mine box" : "seat box"}
      key={seat}
      style={{ ...placed(place), side: place.fanSide }}
      data-seat={seat}
      data-edge={place.edge}
      data-fanless={!place.fanSide}
      data-asked={isAsked}
      data-hit={isHit}
      data-out={out}
      data-away={presence?.word === "seat.away"}
    >
      {held && showCards ? (
        <button
          class="backs"
          aria-label={textOf(words(hand ? "seat.hand" : "seat.backs", { name: names[seat] }))}
          onclick={() => showCards(seat)}
        >
          {held}
        </button>
      ) : (
        held
      )}
      <span class="portrait" aria-hidden="true">
        {(isAsked || isHit) && star("sun", "halo")}
        {avatar(scene.avatars[seat])}
        {isAsked && clockRing(table, scene.heardAt)}
        {presence && <span class="presence">{icon(presence.picture)}</span>}
        {!!team && (
          <span class="team" style={{ hue: team * 72 }}>
            {number(team)}
          </span>
        )}
        {marks && <span class="seat-marks">{ruleMarks(marks)}</span>}
      </span>
      <span class="count" aria-hidden="true">
        {out ? icon("close") : number(cards)}
      </span>
      {plan.isCrowded && seat === nextSeat(table) && (
        <span class="next-tag" dir="auto">
          {t("seat.next")}
        </span>
      )}
      <span class="nameplate" data-covered={!!button}>
        <span>
          {isMine && scene.isMineAlone ? <span>{t("seat.you")}</span> : name}
          {!isTight && badges}
        </span>
        {scene.hasScores && (
          <span>
            <span class="score">
              {star("yellow")}
              {number(score)}
            </span>
            {isTight && badges}
          </span>
        )}
      </span>
      <span class="unseen">
        {words("seat.facts", { facts: facts.filter(Boolean).join(t("comma")) })}
      </span>
      {button}
    </Tag>
  );
}

export function seats(scene: Scene) {
  const { bottom, mine, table } = scene;
  const count = table.seats.length;
  const others = table.seats
    .map((_, index) => (bottom + index) % count)
    .filter((seat) => seat !== mine);
  return (
    <>
      <ul class="seats" aria-label={t("people")}>
        {others.map((seat) => seatAt(scene, seat))}
      </ul>
      {mine !== null && seatAt(scene, mine)}
    </>
  );
}
