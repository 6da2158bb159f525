/** The tray and what lies on it: the discards, the colour, the direction and what is owed. */

import { card } from "@/cards/card";
import { colorName, faceName } from "@/cards/card-names";
import { claimedCard, colorMark } from "@/cards/card-pictures";
import { ruleMarks } from "@/cards/marks";
import { brassTray, trayArrows } from "@/cards/tray";
import { Fragment, h } from "@/platform/dom";
import type { Color } from "@/platform/protocol";
import { number, t } from "@/platform/words";
import { pixels, placed } from "@/ui/boxes";
import { arriveFrom } from "@/ui/motion";
import { countdown } from "./clocks";
import type { Discard } from "./discards";
import { placeOf, type Scene } from "./scene";

const LEANS = [-7, 4, -4, 7, -2, 5];

const colorMarker = (color: Color | null) => (
  <span class="color-marker" data-color={color}>
    {color && [colorMark(color), colorName(color)]}
  </span>
);

function discardPile(scene: Scene) {
  const { table, discards, plan, isLarge } = scene;
  const { top, masked, claim, side } = table;
  const arrival = (from: Discard["from"]) => {
    if (from === undefined) return undefined;
    const isSeat = typeof from === "number";
    return arriveFrom(
      isSeat ? placeOf(scene, from).portrait : from,
      plan.tray,
      isSeat ? 0.35 : 0.7,
    );
  };
  const label = claim
    ? t("pile.claim", { face: faceName(claim.face) })
    : t(masked ? "pile.masked" : "pile.top", { face: faceName(top) });
  return (
    <div class="discards" role="img" aria-label={label} data-face={top} data-color={table.color}>
      {(isLarge ? discards.slice(-1) : discards).map(({ face, color, masked, key, from }) => (
        <span
          key={key}
          style={{ lean: isLarge ? 0 : LEANS[key % LEANS.length] }}
          mount={arrival(from)}
        >
          {masked
            ? claimedCard(face, color)
            : card(face, { color, dark: side === "dark", tile: isLarge })}
        </span>
      ))}
      {claim && (
        <span class="claim" mount={arrival(claim.seat)}>
          {claimedCard(claim.face, claim.color)}
        </span>
      )}
    </div>
  );
}

export function centerpiece(scene: Scene) {
  const { table, plan, isLarge } = scene;
  const { x, y, radius, stretch } = plan.tray;
  const box = { x: x - radius - stretch, y: y - radius, w: 2 * (radius + stretch), h: 2 * radius };
  const direction = t(table.direction > 0 ? "pile.clockwise" : "pile.anticlockwise");
  return (
    <>
      <div class="tray-place box" style={placed(box)}>
        {brassTray({ radius, stretch, color: table.color, isPlain: isLarge })}
        {trayArrows(radius, stretch, {
          role: "img",
          "aria-label": direction,
          style: { direction: table.direction },
        })}
      </div>
      <div class="on-tray spot" style={pixels({ x, y })}>
        {discardPile(scene)}
        {colorMarker(table.color)}
        {(table.owed > 0 || table.owed_color) && (
          <bdo class="owed" key={table.owed} dir="ltr">
            {"+"}
            {table.owed_color ? colorMark(table.owed_color) : number(table.owed)}
          </bdo>
        )}
        {table.marks && <span class="table-marks">{ruleMarks(table.marks)}</span>}
        {countdown(table, scene.heardAt)}
      </div>
    </>
  );
}
