/** A player's face in its brass ring. `--size` sets its size. */

import { h } from "@/platform/dom";
import { use } from "./icons";

/** @param id One of the catalog's `avatars`. */
export const avatar = (id: string | undefined) => (
  <span class="avatar" aria-hidden="true" data-avatar={id}>
    {id && <svg viewBox="0 0 40 40">{use(id)}</svg>}
  </span>
);
