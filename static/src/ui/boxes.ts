/** Points and rectangles, in CSS pixels. */

export interface Point {
  x: number;
  y: number;
}

export type Box = Point & { w: number; h: number };

export const clamp = (least: number, value: number, most: number) =>
  Math.max(least, Math.min(value, most));

export const middle = ({ x, y, w, h }: Box): Point => ({ x: x + w / 2, y: y + h / 2 });

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/** The shortest way from one box to the other. */
export const distance = (a: Box, b: Box) =>
  Math.hypot(
    Math.max(0, a.x - b.x - b.w, b.x - a.x - a.w),
    Math.max(0, a.y - b.y - b.h, b.y - a.y - a.h),
  );

/** Lengths as custom properties, for the `style` of a `.box` or a `.spot`. */
export const pixels = (lengths: Record<string, number>) =>
  Object.fromEntries(
    Object.entries(lengths).map(([name, value]) => [name, `${Math.round(value * 10) / 10}px`]),
  );

export const placed = ({ x, y, w, h }: Box, more?: Record<string, number>) =>
  pixels({ x, y, w, h, ...more });

/** The grid whose cells are largest, where a cell is best at `shape` (width over height). */
export function bestGrid(count: number, w: number, h: number, shape: number) {
  let best = { rows: 1, columns: count, cell: 0 };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const cell = Math.min(w / columns, (h / rows) * shape);
    if (cell > best.cell) best = { rows, columns, cell };
  }
  return best;
}
