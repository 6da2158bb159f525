/** The seed of a deal, or its hash, for players who want to check that it was fair. */

import { h } from "@/platform/dom";
import { type Key, t } from "@/platform/words";

export const hexBlock = (title: Key, hex: string) => (
  <p class="hex">
    <b>{t(title)}</b>
    <code dir="ltr">{hex}</code>
  </p>
);
