/** Who this browser will join as. A tap changes it. */

import { bdi, h } from "@/platform/dom";
import { save } from "@/platform/saved";
import { t } from "@/platform/words";
import { myself } from "@/session/names";
import { avatar } from "@/ui/avatar";
import { icon } from "@/ui/icons";
import { redraw } from "@/ui/stage";
import { openProfile } from "./profile";

export function nameTag(taken: () => readonly string[] = () => []) {
  const me = myself(taken());
  const open = () =>
    openProfile({
      current: () => myself(taken()),
      taken,
      rename: (name) => save({ name }),
      setFace: (animal) => {
        save({ animal });
        redraw();
      },
    });
  return (
    <button class="name-tag" data-do="name.change" onclick={open}>
      {avatar(me.avatar)}
      <span>
        <b>{bdi(me.name)}</b>
        <small>{t("name.change")}</small>
      </span>
      {icon("pencil")}
    </button>
  );
}
