/** A screen with one thing to say. */

import { h } from "../dom.js";
import { cardBack } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { footer, sunburst } from "../parts/ornaments.js";
import { go } from "../site.js";

/** @param {import("../dom.js").Content} text @param {import("../dom.js").Content[]} buttons */
export const notice = (text, ...buttons) =>
  h(
    "main.screen.notice",
    null,
    h("div.hero", null, sunburst(), cardBack()),
    h("h1.paper", { tabindex: -1, "aria-live": "polite" }, text),
    footer(buttons),
  );

export const homeButton = (kind = "gold") => button("home", () => go(), { kind, icon: "home" });
