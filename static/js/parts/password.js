/** Asking for the password of a server on which not everybody may make a room. */

import { h } from "../dom.js";
import { attempt } from "../entering.js";
import { save } from "../saved.js";
import { announce, closeSheet, openSheet, redraw } from "../stage.js";
import { t } from "../words.js";
import { setting, textForm, toggle } from "./controls.js";

/**
 * The browser remembers a password that worked.
 * @param {(password: string) => Promise<unknown>} makeRoom
 */
export function ask(makeRoom) {
  save({ password: undefined });
  let isWrong = false;
  let isShown = false;

  /** @param {string} password @param {HTMLInputElement} field */
  async function submit(password, field) {
    try {
      await makeRoom(password);
    } catch (refusal) {
      if (/** @type {Refusal} */ (refusal).code !== "password_needed") throw refusal;
      isWrong = true;
      announce(t("password.wrong"));
      field.focus();
      field.select();
      return;
    }
    save({ password });
    closeSheet("password");
  }

  const form = () =>
    textForm(
      "password.label",
      { label: t("password.go"), icon: "check" },
      {
        type: isShown ? "text" : "password",
        dir: "auto",
        autocomplete: "current-password",
        autocapitalize: "none",
        autocorrect: "off",
        enterkeyhint: "go",
        "aria-invalid": isWrong,
      },
      (password, field) =>
        password ? attempt("password", () => submit(password, field)) : field.focus(),
    );

  /** @param {boolean} on */
  function show(on) {
    isShown = on;
    redraw();
  }

  openSheet(
    "password",
    () => t("password.title"),
    () => [
      h("p", null, t("password.about")),
      form(),
      isWrong && h("p", null, h("b", null, t("password.wrong"))),
      setting("password.show", toggle(isShown, show)),
    ],
  );
}
