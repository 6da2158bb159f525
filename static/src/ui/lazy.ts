/** Using a part of the page whose bundle may not have come yet. */

import { untilLoaded } from "@/platform/files";
import { load, loaded, type Parts } from "@/platform/load";
import { t } from "@/platform/words";
import { noteControls } from "./gestures";
import { redraw, toast } from "./stage";

const asked = new Set<keyof Parts>();

export const sayUnreachable = () => toast(t("error.unreachable"));

/** For a tap: waits for the part, or says that the server cannot be reached. */
export const withPart = <Name extends keyof Parts>(
  name: Name,
  act: (part: Parts[Name]) => unknown,
) => load(name).then(act, sayUnreachable);

/** For a draw: gives nothing until the part has come, and then has the page drawn again. */
export function ifLoaded<Name extends keyof Parts>(name: Name) {
  if (!loaded(name) && !asked.has(name)) {
    asked.add(name);
    untilLoaded(() => load(name), redraw).then(() => {
      noteControls();
      redraw();
    });
  }
  return loaded(name);
}
