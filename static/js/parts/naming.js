/** Changing a name. */

import { bdi, h, icon } from "../dom.js";
import { LONGEST_NAME, myName, visibleText } from "../names.js";
import { save } from "../saved.js";
import { closeSheet, openSheet } from "../stage.js";
import { t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { textForm } from "./controls.js";

/** @param {string} name @param {(name: string) => unknown} rename Gets "" if nothing was typed. */
export function askName(name, rename) {
  const field = {
    maxlength: LONGEST_NAME,
    dir: "auto",
    enterkeyhint: "done",
    mount: (/** @type {HTMLInputElement} */ input) => {
      input.value = name;
      input.focus();
      input.select();
    },
  };
  openSheet(
    "name",
    () => t("name.change"),
    () =>
      textForm("name", t("name.save"), field, (text) => {
        rename(visibleText(text));
        closeSheet();
      }),
  );
}

/** The name that this browser will join under. */
export const nameTag = () =>
  h(
    "button.name-tag",
    { "data-do": "name.change", onclick: () => askName(myName(), (name) => save({ name })) },
    avatar(myName()),
    h("span", null, words("name.yours", { name: h("b", null, bdi(myName())) })),
    icon("pencil"),
    h("span.unseen", null, t("name.change")),
  );
