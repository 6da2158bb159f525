/**
 * The Back button closes a sheet or a picker before it leaves the screen. Opening one adds an entry
 * to the history. Closing it by hand leaves that entry, since removing it takes time in which the
 * page may go elsewhere; Back then passes over it.
 */

let layer: { isOpen: () => boolean; close: () => void } | undefined;
let place = here();

function here() {
  return { path: location.pathname, isExtra: !!history.state?.isExtra };
}

export function catchBack(isOpen: () => boolean, close: () => void) {
  layer = { isOpen, close };
  if (!here().isExtra) {
    history.replaceState({ ...history.state, isExtra: false }, "");
    history.pushState({ ...history.state, isExtra: true }, "");
  }
  place = here();
}

// This listens before the router does, and keeps from it the steps that stay on one screen.
addEventListener("popstate", (event) => {
  const before = place;
  place = here();
  // An entry with no state is a link that was just opened, and differs only after its `#`.
  if (!history.state || before.path !== place.path || before.isExtra === place.isExtra) return;
  event.stopImmediatePropagation();
  if (place.isExtra) return;
  if (layer?.isOpen()) layer.close();
  else history.back();
});
