/** The player's own cards. One leaves on a tap or a drag, without waiting for the server. */

import { card } from "@/cards/card";
import { faceName } from "@/cards/card-names";
import { byFace } from "@/cards/faces";
import { pilePoint, placeOf, type Scene } from "@/features/felt";
import { find, h } from "@/platform/dom";
import type { HeldCard } from "@/platform/protocol";
import { t } from "@/platform/words";
import { movesWith } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { middle, type Point, placed } from "@/ui/boxes";
import { arriveFrom, shake } from "@/ui/motion";
import { draggable } from "./drag";
import { layOutHand } from "./hand-layout";
import type { Layout } from "./layout";
import { tableState } from "./table-state";

/** @param from Where it is, on the felt. */
async function play(visit: Visit, held: HeldCard, from: Point) {
  const state = tableState(visit);
  // A quick player's next card waits for the answer to the last.
  if (state.leaving && !(await state.settled())) return shake(find(`[data-card="${held.id}"]`));
  const moves = movesWith(visit, held.id);
  state.letGoAt(from);
  if (moves.length > 1) return state.pick(state.picking === held.id ? null : held.id);
  if (!moves.length) shake(find(`[data-card="${held.id}"]`));
  // Only the server knows why a card cannot be played, so it is asked.
  state.move(moves[0] ?? { do: "play", card: held.id });
}

/** Arrow keys walk along the hand, which is not mirrored in any language. */
function walk(event: KeyboardEvent) {
  const from = event.target as Element;
  const to = {
    ArrowLeft: from.previousElementSibling,
    ArrowRight: from.nextElementSibling,
    Home: find(".hand button"),
    End: find(".hand button:last-child"),
  }[event.key];
  if (to instanceof HTMLElement) to.focus();
}

/** The hand in order, with the card whose place stays empty for now. */
export function cardsAndGap(visit: Visit) {
  const { leaving, hand } = tableState(visit);
  const { gap } = hand;
  const cards = visit.me.hand.filter(({ id }) => id !== leaving?.card);
  const empty = gap && !cards.some(({ id }) => id === gap.id) ? gap : null;
  const places = empty ? [...cards, empty] : cards;
  return { empty, places: places.sort((a, b) => byFace(a.face, b.face) || a.id - b.id) };
}

export function hand(visit: Visit, scene: Scene, { panel, felt, scale }: Layout) {
  const { empty, places: cards } = cardsAndGap(visit);
  if (!cards.length) return null;
  const { isTiles, wide, tall, rise, scrolls, places } = layOutHand(
    cards.length,
    panel,
    scale,
    scene.isLarge,
  );
  const { picking, leaving } = tableState(visit);
  const { fresh, arrivals } = tableState(visit).hand;
  const hasHints = !!visit.room.rules.hints && !leaving;
  const isPlayable = (id: number) => hasHints && movesWith(visit, id).length > 0;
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
    return (
      <button
        class="box"
        key={id}
        aria-label={[faceName(face), ...notes].filter(Boolean).join(t("comma"))}
        data-card={id}
        data-face={face}
        data-playable={isPlayable(id)}
        data-new={fresh.has(id)}
        data-taken={id === picking}
        style={{ ...placed(places[index]), lean: places[index].lean }}
        onclick={() => play(visit, held, onFelt)}
        onpointerdown={
          !scrolls &&
          draggable(
            (by) => onFelt.y + by.y < felt.h && onFelt.x + by.x < felt.w,
            (by) => play(visit, held, { x: onFelt.x + by.x, y: onFelt.y + by.y }),
          )
        }
      >
        <span mount={order >= 0 && arriveFrom(source, onFelt, 0.6, delay)}>
          {card(face, { tile: isTiles, dark: scene.table.side === "dark", liar })}
        </span>
      </button>
    );
  });
  return (
    <div
      class="hand box"
      role="group"
      aria-label={t("hand", { count: visit.me.hand.length })}
      data-tiles={isTiles}
      data-choosing={
        hasHints && visit.moves.some((move) => move.card !== undefined || move.do === "draw")
      }
      data-scrolls={scrolls}
      style={placed(panel, { wide, tall, rise })}
      onkeydown={walk}
    >
      {buttons}
    </div>
  );
}
