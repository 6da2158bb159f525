/** The QR code of a link with a secret, which cannot be in a picture's address. */

import { h } from "../dom.js";

const QUIET_ZONE = 3;

/** @param {string[]} rows @param {string} label */
export function qrPicture(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const lines = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  return h(
    "svg.qr",
    { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`, role: "img", "aria-label": label },
    h("path", { d: lines.join(""), stroke: "#14204a", "shape-rendering": "crispEdges" }),
  );
}
