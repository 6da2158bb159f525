/** The brass tray. It is drawn with a radius of 140 units, and scaled. */

import { h, use } from "../dom.js";

const RADIUS = 140;
const RIM = 129;
const FIELD = 111;
const PETALS = 16;

/** Where the arrows lie on a round tray, in degrees clockwise from the right. */
const ARROWS = [28, 116, 166, 218, 288, 338];

/**
 * A circle, or two half circles `2 * stretch` apart.
 * @param {number} radius @param {number} stretch
 */
const outline = (radius, stretch) =>
  `M${-stretch} ${-radius}h${2 * stretch}a${radius} ${radius} 0 0 1 0 ${2 * radius}` +
  `h${-2 * stretch}a${radius} ${radius} 0 0 1 0 ${-2 * radius}z`;

/** @param {number} stretch @param {string} shape */
function dots(stretch, shape) {
  const marks = [];
  for (let row = -5; row <= 5; row++) {
    for (let column = -14 + (row & 1); column <= 14; column += 2) {
      const [x, y] = [column * 18, row * 18];
      if (Math.hypot(Math.max(Math.abs(x) - stretch, 0), y) < FIELD - 12) {
        marks.push(use(shape, { transform: `translate(${x} ${y}) scale(.34)` }));
      }
    }
  }
  return h("g.tray-dots", null, marks);
}

/** @param {string} shape */
const petals = (shape) =>
  Array.from({ length: PETALS }, (_, index) =>
    h(
      "g",
      { transform: `rotate(${(index * 360) / PETALS})` },
      h("path.tray-petal", { d: "M0 0l-17-85c-2-16 12-14 17-24 5 10 19 8 17 24z" }),
      use(shape, { class: "tray-gold", transform: "rotate(11.25) translate(0 -103) scale(.24)" }),
    ),
  );

/** @param {string} shape @param {boolean} isPlain */
const medallion = (shape, isPlain) => [
  use(shape, { class: "tray-medallion", transform: `scale(${isPlain ? 9.6 : 8.6})` }),
  !isPlain && use(shape, { class: "tray-beads", transform: "scale(7.9)" }),
];

/**
 * The svg that holds a drawing of the tray's size.
 * @param {string} selector @param {number} radius @param {number} stretch In pixels.
 * @param {Record<string, any>} props
 * @param {(stretch: number) => import("../dom.js").Content} draw Gets the stretch in units.
 */
function canvas(selector, radius, stretch, props, draw) {
  const units = Math.round((stretch * RADIUS) / radius);
  const half = RADIUS + units;
  const size = { width: 2 * (radius + stretch), height: 2 * radius };
  const viewBox = `${-half} ${-RADIUS} ${2 * half} ${2 * RADIUS}`;
  return h(selector, { ...props, ...size, viewBox }, draw(units));
}

/** @type {{key: string, markup: import("../dom.js").Markup} | undefined} */
let latest;

/**
 * The field takes `color`, and the medallion that colour's shape. The lobby's has no medallion.
 * @param {{radius: number, stretch?: number, color: string | null, isPlain?: boolean}} look
 */
export function brassTray({ radius, stretch = 0, color, isPlain = false }) {
  const key = [radius, stretch, color, isPlain].join();
  if (latest?.key === key) return latest.markup;
  const isLobby = color === "lobby";
  const shape = color && !isLobby ? color : "yellow";
  const props = { "data-color": color, "data-plain": isPlain, "aria-hidden": true };
  const markup = canvas("svg.tray", radius, stretch, props, (units) => {
    const pathLength = 4 * Math.round((Math.PI * RADIUS + 2 * units) / 34);
    const edge = { d: outline(133, units), pathLength };
    return [
      h("path.tray-edge.tray-shadow", { ...edge, transform: "translate(0 10)" }),
      h("path.tray-edge.tray-side", { ...edge, transform: "translate(0 4)" }),
      h("path.tray-edge", edge),
      h("path.tray-studs", { d: outline(135, units), pathLength }),
      h("path.tray-band", { d: outline(RIM, units) }),
      h("path.tray-field", { d: outline(isLobby ? RIM - 7 : FIELD, units) }),
      h(
        "g.tray-pattern",
        null,
        !isPlain && (units > 0 || isLobby) && dots(units, shape),
        !isLobby && [!isPlain && petals(shape), medallion(shape, isPlain)],
      ),
    ];
  });
  latest = { key, markup };
  return markup;
}

/**
 * Clockwise arrows for the tray's dark band. Mirrored, they point the other way.
 * @param {number} radius @param {number} stretch @param {Record<string, any>} props
 */
export const trayArrows = (radius, stretch, props) =>
  canvas("svg.direction", radius, stretch, props, (units) => [
    (units > 40 ? [-16, 44, 104, 164, 224, 284] : ARROWS).map((angle) => {
      const x = Math.sign(Math.cos(((angle + 16) * Math.PI) / 180)) * units;
      return use("tray-bend", { transform: `translate(${x}) rotate(${angle})` });
    }),
    units > 40 &&
      [0, 180].map((angle) =>
        (units > 80 ? [-0.55, 0.55] : [0]).map((along) =>
          use("tray-dart", { transform: `rotate(${angle}) translate(${along * units} -120)` }),
        ),
      ),
  ]);
