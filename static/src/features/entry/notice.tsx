/** A screen with one thing to say. */

import { cardBack } from "@/cards/card";
import { type Content, h } from "@/platform/dom";
import { go } from "@/platform/site";
import { button } from "@/ui/controls";
import { footer, sunburst } from "@/ui/ornaments";

export const notice = (text: Content, ...buttons: Content[]) => (
  <main class="screen notice">
    <div class="hero">
      {sunburst()}
      {cardBack()}
    </div>
    <h1 class="paper" tabindex={-1} aria-live="polite">
      {text}
    </h1>
    {footer(buttons)}
  </main>
);

export const homeButton = (kind = "gold") => button("home", () => go(), { kind, icon: "home" });
