/** The part of the table that everybody sees alike: the tray, the seats and the moment on show. */

import { type Content, h } from "@/platform/dom";
import { type Box, placed } from "@/ui/boxes";
import { centerpiece } from "./centerpiece";
import type { Scene } from "./scene";
import { seats } from "./seats";
import { thread } from "./thread";

export function felt(scene: Scene, box: Box, ...controls: Content[]) {
  const { moment, plan } = scene;
  const layer = (name: string, content: Content) =>
    moment &&
    content && (
      <div
        class={`${name}`}
        key={moment.key}
        aria-hidden="true"
        data-moment={moment.kind}
        style={{ ms: `${moment.ms}ms` }}
      >
        {content}
      </div>
    );
  return (
    <div
      class="felt box"
      data-showing={moment?.kind}
      data-covers-tray={moment?.coversTray}
      style={placed(box, { radius: plan.tray.radius, face: plan.face, font: plan.font })}
    >
      {layer("behind-tray", moment?.backdrop?.(scene))}
      {plan.isCrowded && scene.hasButtons && !scene.isLarge && thread(scene)}
      {centerpiece(scene)}
      {seats(scene)}
      {controls}
      {layer("moment", moment && [moment.picture?.(scene)])}
    </div>
  );
}
