/** Choosing a name and a face. */

import { catalog } from "../api.js";
import { h, icon } from "../dom.js";
import { animalName, LONGEST_NAME, visibleText } from "../names.js";
import { closeSheet, openSheet } from "../stage.js";
import { t } from "../words.js";
import { avatar } from "./avatar.js";
import { textForm } from "./controls.js";

/**
 * @typedef {object} Profile
 * @property {() => {name: string, avatar?: string}} current
 * @property {() => string[]} taken The faces that others have.
 * @property {(name: string) => unknown} rename Gets "" if nothing was typed.
 * @property {(face: Face) => unknown} setFace
 * @property {import("../dom.js").Content} [more]
 */

/** @param {Profile} profile */
const facePicker = ({ current, taken, setFace }) =>
  h(
    "div.faces",
    { role: "group", "aria-label": t("face.pick"), "data-choices": "avatar" },
    catalog.avatars.map((face) => {
      const isTaken = taken().includes(face);
      return h(
        "button",
        {
          key: face,
          "data-value": face,
          "aria-label": isTaken ? t("face.taken", { name: animalName(face) }) : animalName(face),
          "aria-pressed": face === current().avatar,
          disabled: isTaken,
          onclick: () => setFace(face),
        },
        avatar(face),
        (isTaken || face === current().avatar) && icon(isTaken ? "lock" : "check"),
      );
    }),
  );

/** A face is taken on the tap, and a name when it is saved. @param {Profile} profile */
export function open(profile) {
  /** @type {string | undefined} */
  let typed;
  const field = {
    maxlength: LONGEST_NAME,
    dir: "auto",
    enterkeyhint: "done",
    onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (typed = target.value),
  };
  const submit = () => {
    if (typed !== undefined) profile.rename(visibleText(typed));
    closeSheet();
  };
  const action = { label: t("name.save"), icon: "check" };
  openSheet(
    "name",
    () => t("name.change"),
    () => [
      textForm("name", action, { ...field, value: typed ?? profile.current().name }, submit),
      facePicker(profile),
      profile.more,
    ],
  );
}
