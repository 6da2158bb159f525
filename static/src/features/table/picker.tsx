/** Choosing a colour, a claim or a player. It covers neither the hand nor the corner buttons. */

import { card } from "@/cards/card";
import { colorName, faceName } from "@/cards/card-names";
import { colorMark } from "@/cards/card-pictures";
import { readFace } from "@/cards/faces";
import type { Plan } from "@/features/felt";
import { bdi, find, h } from "@/platform/dom";
import type { Move, Table } from "@/platform/protocol";
import { t } from "@/platform/words";
import type { Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { bestGrid, placed } from "@/ui/boxes";
import { iconButton } from "@/ui/controls";
import { type ChoiceKind, openChoice } from "./choice";
import { tableState } from "./table-state";

const PADDING = 8;
const SMALLEST = 41;

/** For each kind of choice: a cell's width over its height, and its greatest width. */
const CELLS: Record<ChoiceKind, [number, number]> = {
  color: [0.86, 84],
  claim: [0.85, 56],
  target: [0.86, 84],
};

function choice(visit: Visit, move: Move, kind: ChoiceKind) {
  const { claim = "", color, target = 0 } = move;
  const props = { key: `${claim} ${color} ${target}`, onclick: () => tableState(visit).move(move) };
  if (kind === "claim") {
    const label = faceName(claim) + (color ? t("comma") + colorName(color) : "");
    return (
      <button class="pick-claim" {...props} aria-label={label} data-face={claim}>
        {card(claim, { tile: true, color })}
      </button>
    );
  }
  if (kind === "color" && color) {
    const count = visit.me.hand.filter(
      ({ id, face }) => id !== move.card && readFace(face).color === color,
    ).length;
    return (
      <button class="pick-color" {...props} data-color={color}>
        {colorMark(color)}
        <b>{colorName(color)}</b>
        <small dir="auto">{t("cards", { count })}</small>
      </button>
    );
  }
  return (
    <button class="pick-player" {...props} data-target={target}>
      {avatar(visit.room.avatars[target])}
      <b>{bdi(visit.room.names[target])}</b>
      <small dir="auto">{t("cards", { count: visit.table?.seats[target].cards })}</small>
    </button>
  );
}

/**
 * Under the top corners' buttons, else between them, else between those of the bottom corners too.
 */
function roomFor(count: number, { w, h, pile }: Plan, bar: number, cancelRoom: number) {
  const [under, ...between] = [
    [6, bar, pile.y - 4],
    [bar + 2, 4, pile.y - 4],
    [pile.x + pile.w + 2, 14, h - 4],
  ].map(([margin, top, bottom]) => ({
    w: w - 2 * (margin + PADDING),
    h: bottom - top - 2 * PADDING - cancelRoom,
    bottom,
  }));
  const rooms = under.bottom - bar < 170 ? between : [under, ...between];
  const fits = (room: typeof under) =>
    Math.floor(room.w / SMALLEST) * Math.floor(room.h / SMALLEST) >= count;
  return rooms.find(fits) ?? rooms[0];
}

export function picker(visit: Visit, table: Table, plan: Plan, scale: number, bar: number) {
  const open = openChoice(visit);
  if (!open) return null;
  const { moves, kind } = open;
  const { picking } = tableState(visit);
  const cancelRoom = picking === null ? 0 : 22;
  const room = roomFor(moves.length, plan, bar, cancelRoom);
  const [shape, widest] = CELLS[kind];
  const best = bestGrid(moves.length, room.w, room.h, shape);
  const inOneRow = kind !== "claim" && room.w / moves.length >= 68 * scale;
  const cell = inOneRow
    ? Math.min(widest * scale, room.w / moves.length, room.h * shape)
    : Math.max(SMALLEST, Math.min(widest * scale, best.cell));
  const rows = Math.ceil(moves.length / Math.floor(room.w / cell + 0.01));
  const columns = Math.ceil(moves.length / rows);
  const tall = Math.max(SMALLEST, Math.min(cell / shape, room.h / rows));
  const w = columns * cell + 2 * PADDING;
  const high = Math.min(rows * tall, room.h) + 2 * PADDING + cancelRoom;
  const cancel = () => {
    find(`[data-card="${picking}"]`)?.focus();
    tableState(visit).pick(null);
  };
  return (
    <div
      class="picker box"
      key={`${picking} ${table.step}`}
      role="group"
      data-kind={kind}
      aria-labelledby="prompt"
      style={{
        ...placed({ x: (plan.w - w) / 2, y: room.bottom - high, w, h: high }, { cell, tall }),
        columns,
      }}
      mount={() => find(".picks button")?.focus({ preventScroll: true })}
      onkeydown={(event: KeyboardEvent) => event.key === "Escape" && cancel()}
    >
      <div class="picks">{moves.map((move) => choice(visit, move, kind))}</div>
      {picking !== null && iconButton("cancel", "close", cancel)}
    </div>
  );
}
