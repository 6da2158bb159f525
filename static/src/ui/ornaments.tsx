/** The wordmark and the decorations that several screens share. */

import { type Content, h } from "@/platform/dom";
import { t } from "@/platform/words";
import { use } from "./icons";

/** The name in our own letters: Persian ones on a page that reads from the right. */
export function wordmark() {
  const letters = `wordmark-${document.documentElement.dir === "rtl" ? "persian" : "latin"}`;
  return (
    <svg class="wordmark" viewBox="0 0 250 70" role="img" aria-label={t("app.name")}>
      {use(letters, { y: 2.5, stroke: "var(--night)", "stroke-width": 16 })}
      {use(letters, { y: 2, stroke: "#a56d0b" })}
      {use(letters)}
    </svg>
  );
}

/** A star of sixteen points, to lie behind something round. */
export const sunburst = () => (
  <svg class="sunburst" viewBox="-11 -11 22 22" aria-hidden="true">
    {use("yellow", { transform: "rotate(22.5)" })}
    {use("yellow")}
  </svg>
);

export const crown = () => (
  <svg class="crown" viewBox="1 2 22 19" aria-hidden="true">
    {use("crown")}
  </svg>
);

/** The dark end of the carpet, with a screen's main buttons. */
export const footer = (...content: Content[]) => (
  <div class="footer">
    <div class="carpet-border" />
    <div class="row">{content}</div>
  </div>
);
