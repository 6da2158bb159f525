/** Choosing a language. Somebody who cannot read the page goes by the globe and their own word. */

import { h } from "../dom.js";
import { markAddresses, rememberLanguage } from "../language.js";
import { sayUnreachable } from "../open.js";
import { site } from "../site.js";
import { closeSheet, openSheet, redraw } from "../stage.js";
import { language, loadLanguage, t } from "../words.js";
import { button } from "./controls.js";

/** The language whose words are on their way. */
let coming = "";

/** @param {string} tag */
async function choose(tag) {
  coming = tag;
  redraw();
  const hasCome = await loadLanguage(tag).then(
    () => true,
    () => false,
  );
  if (coming !== tag) return;
  coming = "";
  if (!hasCome) return sayUnreachable();
  rememberLanguage(tag);
  markAddresses();
  closeSheet("language");
  redraw();
}

/** @param {string} tag */
const ownName = (tag) => h("bdi", { lang: tag }, site.languages[tag]);

const picker = () =>
  h(
    "div.languages",
    { role: "group", "aria-label": t("language"), "data-choices": "language" },
    Object.keys(site.languages).map((tag) =>
      button("language.choose", () => choose(tag), {
        key: tag,
        kind: tag === language() ? "teal" : "plain",
        icon: tag === language() ? "check" : "globe",
        label: ownName(tag),
        "data-value": tag,
        "data-taken": tag === coming,
        "aria-pressed": tag === language(),
      }),
    ),
  );

export const languageButton = (kind = "plain") =>
  button("language", () => openSheet("language", () => t("language"), picker), {
    kind,
    icon: "globe",
    label: [h("span.unseen", null, t("language"), " "), ownName(language())],
  });
