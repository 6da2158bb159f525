/** The drawings in static/art/. */

import { h } from "@/platform/dom";
import type { Tags } from "@/platform/tags";

export const use = (name: string, props?: Tags["use"]) => <use href={`#i-${name}`} {...props} />;

export const icon = (name: string) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    {use(name)}
  </svg>
);
