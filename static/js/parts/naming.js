/** The way to the sheet in which a name and a face are chosen. */

import { bdi, h, icon } from "../dom.js";
import { myself } from "../names.js";
import { openBundle } from "../open.js";
import { save } from "../saved.js";
import { redraw } from "../stage.js";
import { t } from "../words.js";
import { avatar } from "./avatar.js";

/** @param {import("./profile.js").Profile} profile */
export const openProfile = (profile) => openBundle("profile", profile);

/** Who this browser will join as. @param {() => string[]} taken */
export function nameTag(taken = () => []) {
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
  return h(
    "button.name-tag",
    { "data-do": "name.change", onclick: open },
    avatar(me.avatar),
    h("span", null, h("b", null, bdi(me.name)), h("small", null, t("name.change"))),
    icon("pencil"),
  );
}
