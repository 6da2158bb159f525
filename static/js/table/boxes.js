/**
 * Rectangles, in CSS pixels.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {w: number, h: number}} Box
 */

/** @param {number} least @param {number} value @param {number} most */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** @param {Box} box @returns {Point} */
export const middle = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/** The shortest way from one box to the other. @param {Box} a @param {Box} b */
export const distance = (a, b) =>
  Math.hypot(
    Math.max(0, a.x - b.x - b.w, b.x - a.x - a.w),
    Math.max(0, a.y - b.y - b.h, b.y - a.y - a.h),
  );

/**
 * Lengths as custom properties, for the `style` of a `.box` or a `.spot`.
 * @param {Record<string, number>} lengths
 */
export const pixels = (lengths) =>
  Object.fromEntries(
    Object.entries(lengths).map(([name, value]) => [name, `${Math.round(value * 10) / 10}px`]),
  );

/** @param {Box} box @param {Record<string, number>} [more] */
export const placed = ({ x, y, w, h }, more) => pixels({ x, y, w, h, ...more });

/**
 * The grid whose cells are largest, where a cell is best at `shape` (width over height).
 * @param {number} count @param {number} w @param {number} h @param {number} shape
 */
export function bestGrid(count, w, h, shape) {
  let best = { rows: 1, columns: count, cell: 0 };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const cell = Math.min(w / columns, (h / rows) * shape);
    if (cell > best.cell) best = { rows, columns, cell };
  }
  return best;
}
