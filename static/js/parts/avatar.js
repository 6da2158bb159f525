/** A player's face in its brass ring. `--size` sets its size. */

import { h, use } from "../dom.js";

/** @param {string | undefined} id One of the catalog's `avatars`. */
export const avatar = (id) =>
  h(
    "span.avatar",
    { "aria-hidden": true, "data-avatar": id },
    id && h("svg", { viewBox: "0 0 40 40" }, use(id)),
  );
