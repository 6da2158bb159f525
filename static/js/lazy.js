/** For a screen that is drawn from a bundle which may not have come yet. */

import { untilLoaded } from "./files.js";
import { noteControls } from "./gestures.js";
import { load } from "./load.js";
import { redraw } from "./stage.js";

/** Null while on its way. @type {Map<string, any>} */
const bundles = new Map();

/**
 * A bundle's exports, or null until they have come. The page is then drawn again.
 * @template {keyof import("./load.js").Bundles} Name @param {Name} name
 * @returns {import("./load.js").Bundles[Name] | null}
 */
export function ifLoaded(name) {
  if (!bundles.has(name)) {
    bundles.set(name, null);
    untilLoaded(() => load(name), redraw).then((bundle) => {
      bundles.set(name, bundle);
      noteControls();
      redraw();
    });
  }
  return bundles.get(name);
}
