/**
 * The plan of the felt. Seats go clockwise from the bottom, in every language, and are made smaller
 * until none touches another. The tray takes the room that is left.
 */

import { type Box, clamp, distance, overlap, type Point } from "@/ui/boxes";

type Edge = "bottom" | "left" | "top" | "right";

type Place = Box & { edge: Edge; fanSide: number; portrait: Point };

interface TrayPlace {
  x: number;
  y: number;
  radius: number;
  stretch: number;
}

/**
 * `places` starts at the bottom. `face` and `font` are the seats' sizes. `actions` is the place of
 * buttons such as Pass, between the draw pile and the call.
 */
export interface Plan {
  w: number;
  h: number;
  places: Place[];
  face: number;
  font: number;
  tray: TrayPlace;
  pile: Box;
  call: Box;
  actions: Box;
  hasTitle: boolean;
  isCrowded: boolean;
}

/**
 * `bar` is the size of the buttons in the top corners. Without `hasButtons` nobody plays on this
 * screen, so the bottom row is free for seats. `text` is 1 at the usual text size.
 */
interface Needs {
  w: number;
  h: number;
  seats: number;
  hasScores: boolean;
  hasButtons: boolean;
  bar: number;
  hasClock: boolean;
  text: number;
}

const EDGE = 4;
const SMALLEST_FACE = 22;

/** By the number of seats: how many are at each side. The others are at the top. */
const UPRIGHT = [0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3];
const WIDE = [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2];

const isWideFelt = ({ w, h }: Needs) => w > 1.15 * h;

function corners({ w, h }: Needs) {
  const size = clamp(0.74, Math.min(w / 360, h / 430), 1.7);
  const pile = { x: 6, y: h - 6 - 98 * size, w: 80 * size, h: 98 * size };
  const call = { x: w - 6 - 76 * size, y: h - 8 - 78 * size, w: 76 * size, h: 78 * size };
  const span = Math.min(w - 2 * (pile.w + 12), 300 * size);
  const tall = Math.max(42, 44 * size);
  return { pile, call, actions: { x: (w - span) / 2, y: h - EDGE - tall, w: span, h: tall } };
}

/** The seats at one size, and all that the tray has to keep clear of. */
function placeSeats(
  needs: Needs,
  { pile, call, actions }: ReturnType<typeof corners>,
  face: number,
  font: number,
) {
  const { w, h, seats, hasButtons, bar } = needs;
  const isWide = isWideFelt(needs);
  const atBottom = isWide && !hasButtons && seats > 6 ? 3 : 1;
  const atSide = atBottom > 1 ? (seats > 8 ? 2 : 1) : (isWide ? WIDE : UPRIGHT)[seats];
  const atTop = seats - atBottom - 2 * atSide;
  const head = 0.96 * face;
  const tall = head + font * (needs.hasScores ? 2.3 : 1.5);
  const least = Math.max(1.95 * face, 4.2 * font);
  const widest = Math.max(least, (seats > 4 && !isWide ? 6.7 : 7.6) * font);
  const sideWidth = Math.max(least, (isWide ? 6.6 : 5.8) * font);

  const taken: Box[] = [];
  const seat = (edge: Edge, x: number, y: number, wide: number, high = tall): Place => {
    const isMine = hasButtons && edge === "bottom";
    const fanSide = isMine ? 0 : x + wide / 2 > w / 2 + 1 ? -1 : 1;
    const portrait = { x: x + wide / 2 - fanSide * 0.46 * face, y: y + face / 2 };
    // The player's own face lies half on the tray's rim.
    const from = isMine ? y + face * 0.4 : y;
    const plate = edge === "left" || edge === "right" ? Math.min(wide, 5.8 * font) : wide;
    taken.push(
      { x: x + (wide - 1.9 * face) / 2, y: from, w: 1.9 * face, h: y + head - from },
      { x: edge === "right" ? x + wide - plate : x, y: y + head, w: plate, h: high - head },
    );
    return { edge, x, y, w: wide, h: high, fanSide, portrait };
  };
  const row = (edge: Edge, count: number, y: number, margin: number) => {
    const step = Math.min((w - 2 * margin) / count, widest * (count > 2 ? 1.3 : 1.5));
    const wide = clamp(least, step - 3, widest);
    return Array.from({ length: count }, (_, index) =>
      seat(edge, w / 2 + (index - (count - 1) / 2) * step - wide / 2, y, wide),
    );
  };

  const top = row("top", atTop, EDGE + face * 0.12, bar + 1);
  const mine = face + actions.h;
  const bottom = hasButtons
    ? [seat("bottom", (w - least) / 2, h - EDGE - mine, least, mine)]
    : row("bottom", atBottom, h - EDGE - tall, pile.w).reverse();
  const underBar = bar * (needs.hasClock ? 1.5 : 1) + face * 0.12;
  const first = top[0]?.x < sideWidth + EDGE ? Math.max(underBar, top[0].y + tall + 2) : underBar;
  const last = hasButtons ? pile.y - 2 : atBottom > 1 ? h - tall * 0.7 : h - tall * 0.4;
  const heights = Array.from({ length: atSide }, (_, index) =>
    atSide === 1 && !isWide
      ? Math.max(first, tall * 0.95)
      : first + ((last - first) * (index + 0.5)) / atSide - tall / 2,
  );
  const left = heights.map((y) => seat("left", EDGE, y, sideWidth)).reverse();
  const right = heights.map((y) => seat("right", w - EDGE - sideWidth, y, sideWidth));
  const half = (atBottom - 1) / 2;
  const places = [...bottom.slice(half), ...left, ...top, ...right, ...bottom.slice(0, half)];
  const buttons = hasButtons ? [pile, call] : [];
  const fits =
    heights.every((y) => y >= first && y + tall <= last) &&
    places.every((one, index) =>
      [...places.slice(0, index), ...buttons].every((other) => !overlap(one, other)),
    );
  return { places, fits, taken: [...taken, ...buttons, ...(hasButtons ? [actions] : [])], top };
}

/** The largest tray whose brass rim alone passes under the boxes. */
function placeTray({ w, h }: Needs, taken: Box[], largest: number) {
  const radiusAt = (y: number, stretch: number) => {
    const spine = { x: w / 2 - stretch, y, w: 2 * stretch, h: 0 };
    const clear = Math.min(...taken.map((box) => distance(spine, box))) * 1.07;
    return Math.floor(Math.min(largest, clear, spine.x - 8, y - 6, h - y - 10));
  };
  const tray = { x: w / 2, y: h / 2, radius: 0, stretch: 0 };
  for (let away = 0; away < h / 5; away += 2) {
    for (const y of [h / 2 + away, h / 2 - away]) {
      const radius = radiusAt(y, 0);
      if (radius > tray.radius) Object.assign(tray, { y, radius });
    }
  }
  while (
    tray.stretch < tray.radius * 0.8 &&
    radiusAt(tray.y, tray.stretch + 4) >= tray.radius * 0.97
  ) {
    tray.stretch += 4;
  }
  if (tray.stretch < tray.radius * 0.3) tray.stretch = 0;
  return { ...tray, radius: Math.max(30, radiusAt(tray.y, tray.stretch)) };
}

let latest: { key: string; plan: Plan } | undefined;

export function planFelt(needs: Needs): Plan {
  const key = JSON.stringify(needs);
  if (latest?.key === key) return latest.plan;
  const { w, h, seats, bar, text } = needs;
  const fixed = corners(needs);
  const size = Math.min(w / 360, h / 430);
  const isCrowded = seats > 4;
  const isWide = isWideFelt(needs);
  const largest = !isCrowded ? 52 : isWide ? 50 : 54 - 1.8 * seats;
  for (let face = Math.round(largest * size); ; face--) {
    const usual = Math.max(face * 0.3, Math.min(13, face * 0.42), 11);
    const font = Math.min(usual * text, Math.max(usual, face * (isCrowded ? 0.38 : 0.42)));
    const { places, fits, taken, top } = placeSeats(needs, fixed, face, font);
    if (!fits && face > SMALLEST_FACE) continue;
    const tray = placeTray(needs, taken, face * (isWide ? 3.2 : isCrowded ? 2.55 : 2.8));
    if (tray.radius < (isWide && isCrowded ? 2.7 : 2.35) * face && face > SMALLEST_FACE) continue;
    const hasTitle = (top[0]?.x ?? w) >= 2.7 * bar;
    latest = { key, plan: { w, h, places, face, font, tray, ...fixed, hasTitle, isCrowded } };
    return latest.plan;
  }
}

/** Without buttons, the draw pile lies on the tray. */
export function pilePlace({ pile, tray }: Plan, hasButtons: boolean): Box {
  if (hasButtons) return pile;
  const free = tray.radius * 0.42 + tray.stretch;
  const w = Math.min(tray.radius * 0.7, free * 1.3);
  return { x: tray.x - tray.radius * 0.37 - free * 0.62 - w / 2, y: tray.y - w * 0.5, w, h: w };
}
