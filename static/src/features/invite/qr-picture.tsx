/** The QR code of a link with a secret, which cannot be in a picture's address. */

import { h } from "@/platform/dom";

const QUIET_ZONE = 3;

export function qrPicture(rows: readonly string[], label: string) {
  const size = rows.length + 2 * QUIET_ZONE;
  const lines = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  return (
    <svg
      class="qr"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
      role="img"
      aria-label={label}
    >
      <path d={lines.join("")} stroke="#14204a" shape-rendering="crispEdges" />
    </svg>
  );
}
