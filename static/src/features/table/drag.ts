/** Dragging a card from the hand to the tray. */

import type { Point } from "@/ui/boxes";
import { startsGesture } from "@/ui/gestures";

const STARTS_AFTER = 8;
/** A finger that slips no further than this meant to tap. */
const SLIP = 26;

/** Gives a card's `pointerdown` handler. Both functions are told how far the card has moved. */
export const draggable =
  (isOverTable: (by: Point) => boolean, drop: (by: Point) => unknown) =>
  (down: PointerEvent & { currentTarget: HTMLElement }) => {
    if (!down.isPrimary || down.button) return;
    const card = down.currentTarget;
    let isDragged = false;

    function follow(event: PointerEvent) {
      if (event.pointerId !== down.pointerId) return;
      const by = { x: event.clientX - down.clientX, y: event.clientY - down.clientY };
      const moved = Math.hypot(by.x, by.y);
      const isOver = event.type !== "pointermove";
      isDragged ||= moved > STARTS_AFTER;
      card.toggleAttribute("data-dragged", isDragged && !isOver);
      card.style.setProperty("--drag", isDragged && !isOver ? `${by.x}px,${by.y}px` : "0,0");
      if (!isOver) return;
      for (const type of TYPES) removeEventListener(type, follow);
      if (!isDragged || event.type === "pointercancel") return;
      // This makes the click that may follow a part of the same gesture.
      const isNew = startsGesture(card, { x: down.clientX, y: down.clientY }, event.timeStamp);
      if (isNew && card.isConnected && (moved < SLIP || isOverTable(by))) drop(by);
    }

    for (const type of TYPES) addEventListener(type, follow);
  };

const TYPES = ["pointermove", "pointerup", "pointercancel"] as const;
