/** The pieces that moments are drawn with. Sizes follow the tray's radius. */

import { card, cardBack, sign } from "@/cards/card";
import { type Content, h } from "@/platform/dom";
import { type Point, pixels } from "@/ui/boxes";
import { icon, use } from "@/ui/icons";
import { flyThrough } from "@/ui/motion";
import { placeOf, type Scene } from "./scene";

type Tone = "bad" | "good" | "plain";

const MOST_FLYING = 6;

/** Centres a picture on a point. */
export const spot = (kind: string, { x, y }: Point, ...content: Content[]) => (
  <div class={`spot ${kind}`} style={pixels({ x, y })}>
    <div>{content}</div>
  </div>
);

export const faceOf = (scene: Scene, seat: number) => placeOf(scene, seat).portrait;

/** On the tray, above the top card's sign. */
export const headline = ({ plan: { tray } }: Scene): Point => ({
  x: tray.x,
  y: tray.y - tray.radius * 0.6,
});

export const stamp = (point: Point, picture: string, tone: Tone) =>
  spot("stamp", point, <span data-tone={tone}>{icon(picture)}</span>);

/** A smaller stamp, over a player's face. */
export const stampOn = (scene: Scene, seat: number, picture: string, tone: Tone) =>
  spot("stamp on-seat", faceOf(scene, seat), <span data-tone={tone}>{icon(picture)}</span>);

export const ribbon = (point: Point, text: string, tone: Tone, picture?: string) =>
  spot(
    "ribbon",
    point,
    <p class="cartouche" dir="auto" data-tone={tone}>
      {picture && icon(picture)}
      {text}
    </p>,
  );

/** A sign such as "+4", as large as the tray allows. */
export const bigSign = (point: Point, text: string) =>
  spot(
    "big-sign",
    point,
    <svg viewBox="-20 -12 40 24">
      {["shadow", "edge", "rim", "fill"].map((layer) => (
        <g class={`sign-${layer}`}>{sign(text, 1)}</g>
      ))}
    </svg>,
  );

/** A shape that grows out from a point. */
export const burst = (point: Point, shape: string, color?: string) =>
  spot(
    "burst",
    point,
    <svg viewBox="-13 -13 26 26" data-color={color}>
      {use(shape)}
    </svg>,
  );

export const rays = ({ plan: { tray, w, h: high } }: Scene) => (
  <div class="rays spot" style={pixels({ x: tray.x, y: tray.y, reach: Math.hypot(w, high) * 0.6 })}>
    <svg viewBox="-2 -2 4 4">
      <circle r={1} pathLength={32} stroke-dasharray={1} stroke-width={2} />
    </svg>
  </div>
);

/**
 * Cards that fly one after another along a bow. Held still, they lie spread along it.
 * @param cards A count of backs, or faces.
 */
export function flying(
  from: Point,
  to: Point,
  cards: number | readonly string[],
  ms: number,
  wait = 0,
) {
  const faces = typeof cards === "number" ? null : cards.slice(-MOST_FLYING);
  const count = faces?.length ?? Math.min(Number(cards), MOST_FLYING);
  const duration = Math.min(ms, Math.max(450, ms * 0.65));
  return Array.from({ length: count }, (_, index) => {
    const along = (count - index) / (count + 1);
    const bow = 0.9 * along * (1 - along);
    const via = {
      x: from.x + (to.x - from.x) * along - (to.y - from.y) * bow,
      y: from.y + (to.y - from.y) * along + (to.x - from.x) * bow,
    };
    const delay = wait + (count > 1 ? ((ms - duration) * index) / (count - 1) : 0);
    return (
      <div
        class="spot flying"
        style={{ ...pixels(via), lean: 50 - 100 * along }}
        mount={flyThrough(from, via, to, duration, delay)}
      >
        <div>{faces ? card(faces[index]) : cardBack()}</div>
      </div>
    );
  });
}
