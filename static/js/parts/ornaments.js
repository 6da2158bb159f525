/** The wordmark and the decorations that several screens share. */

import { h, use } from "../dom.js";
import { t } from "../words.js";

/** The name in our own letters: Persian ones on a page that reads from the right. */
export function wordmark() {
  const letters = `wordmark-${document.documentElement.dir === "rtl" ? "persian" : "latin"}`;
  return h(
    "svg.wordmark",
    { viewBox: "0 0 250 70", role: "img", "aria-label": t("app.name") },
    use(letters, { y: 2.5, stroke: "var(--night)", "stroke-width": 16 }),
    use(letters, { y: 2, stroke: "#a56d0b" }),
    use(letters),
  );
}

/** A star of sixteen points, to lie behind something round. */
export const sunburst = () =>
  h(
    "svg.sunburst",
    { viewBox: "-11 -11 22 22", "aria-hidden": true },
    use("yellow", { transform: "rotate(22.5)" }),
    use("yellow"),
  );

export const crown = () =>
  h("svg.crown", { viewBox: "1 2 22 19", "aria-hidden": true }, use("crown"));

/**
 * The dark end of the carpet, with a screen's main buttons.
 * @param {import("../dom.js").Content[]} content
 */
export const footer = (...content) =>
  h("div.footer", null, h("div.carpet-border"), h("div.row", null, content));
