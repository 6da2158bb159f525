/** The room that the page has, inside any notch, and the size of the player's text. */

/** @typedef {{width: number, height: number, rem: number}} Viewport */

const area = document.createElement("div");
const letter = area.appendChild(document.createElement("div"));
area.className = "viewport";

/** @type {Viewport | null} */
let measured = null;

/** Kept between changes, since measuring makes the browser lay the page out. @returns {Viewport} */
export function viewport() {
  if (!area.isConnected) document.body.append(area);
  measured ??= { width: area.clientWidth, height: area.clientHeight, rem: letter.clientWidth };
  return measured;
}

/** A change of the text size sends no `resize` event, so both are observed. @param {() => void} act */
export function onViewportChange(act) {
  const changed = () => {
    measured = null;
    act();
  };
  const observer = new ResizeObserver(changed);
  observer.observe(area);
  observer.observe(letter);
  addEventListener("resize", changed);
}
