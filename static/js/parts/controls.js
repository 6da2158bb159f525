/** Buttons and fields that several screens use. */

import { h, icon } from "../dom.js";
import { closeSheet, openSheet } from "../stage.js";
import { t } from "../words.js";

/** @typedef {import("../dom.js").Content} Content */

/**
 * `name` is the key of its words, and what tests find it by. `picture` is for one that is no icon.
 * @param {string} name @param {() => unknown} onclick
 * @param {{kind?: string, icon?: string, picture?: Content, label?: Content}
 *   & Record<string, any>} [more]
 */
export function button(name, onclick, more = {}) {
  const { kind = "plain", icon: iconName, picture, label, ...props } = more;
  return h(
    `button.button.${kind}`,
    { key: name, type: "button", "data-do": name, onclick, ...props },
    iconName ? icon(iconName) : picture,
    h("span", null, label ?? t(name)),
  );
}

/**
 * @param {string} name
 * @param {string} picture
 * @param {() => unknown} onclick
 * @param {Record<string, any>} [props]
 */
export const iconButton = (name, picture, onclick, props) =>
  h(
    "button.round",
    {
      key: name,
      type: "button",
      "data-do": name,
      "aria-label": t(name, props?.blanks),
      onclick,
      ...props,
      blanks: null,
    },
    icon(picture),
  );

/**
 * A row of buttons of which one is pressed.
 * @template {OptionValue} Value
 * @param {string} name @param {Value[]} values @param {Value | undefined} chosen
 * @param {(value: Value) => Content} label @param {(value: Value) => unknown} choose
 */
export const choices = (name, values, chosen, label, choose) =>
  h(
    "div.choices",
    { key: name, role: "group", "aria-label": t(name), "data-choices": name },
    values.map((value) =>
      h(
        "button",
        {
          key: value,
          "data-value": String(value),
          "aria-pressed": value === chosen,
          onclick: () => choose(value),
        },
        label(value),
      ),
    ),
  );

/**
 * A setting: its name, a sentence about it, and a control.
 * @param {string} name @param {import("../dom.js").Markup} control
 */
export function setting(name, control) {
  const about = `${name}.about`;
  Object.assign(control.props, { id: name, "data-do": name, "aria-describedby": about });
  return h(
    "div.setting",
    { key: name },
    h("label", { for: name }, t(name)),
    control,
    h("small", { id: about }, t(about)),
  );
}

/** @param {boolean} on @param {(on: boolean) => unknown} set */
export const toggle = (on, set) =>
  h("button.toggle", { role: "switch", "aria-checked": on, onclick: () => set(!on) });

/**
 * One line of text and a button to send it.
 * @param {string} name @param {{label: Content, icon: string, kind?: string}} action
 * @param {Record<string, any>} props
 * @param {(text: string, field: HTMLInputElement) => unknown} submit
 */
export const textForm = (name, action, props, submit) =>
  h(
    "form.text-form.row",
    {
      "data-form": name,
      onsubmit: (/** @type {SubmitEvent} */ event) => {
        event.preventDefault();
        const field = /** @type {HTMLInputElement} */ (
          /** @type {HTMLFormElement} */ (event.target)[0]
        );
        submit(field.value, field);
      },
    },
    h("input", {
      name,
      "aria-label": t(name),
      placeholder: t(name),
      autocomplete: "off",
      ...props,
    }),
    h(
      `button.button.${action.kind ?? "gold"}`,
      null,
      icon(action.icon),
      h("span", null, action.label),
    ),
  );

/**
 * Asks before something that cannot be undone.
 * @param {string} name The key of the button's words.
 * @param {Content} question @param {() => unknown} act
 */
export function confirmThen(name, question, act, picture = "check") {
  const yes = () => {
    closeSheet();
    act();
  };
  openSheet(
    "confirm",
    () => t(name),
    () => [
      h("p", null, question),
      h(
        "div.row",
        null,
        button("cancel", () => closeSheet(), { icon: "close" }),
        button("confirm", yes, { kind: "danger", icon: picture, label: t(name) }),
      ),
    ],
  );
}
