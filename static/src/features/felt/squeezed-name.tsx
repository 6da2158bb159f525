/** A long name gets smaller before it is cut. Its width is estimated, so nothing is measured. */

import { h } from "@/platform/dom";
import { clamp } from "@/ui/boxes";

/** The width of a bold letter, in ems. */
export const LETTER = 0.62;
const SMALLEST = 0.58;

/** @param room In ems. */
export function nameIn(name: string, room: number) {
  const squeeze = clamp(SMALLEST, room / (LETTER * name.length), 1).toFixed(2);
  return (
    <bdi class="squeezed" style={{ squeeze }}>
      {name}
    </bdi>
  );
}
