/** Words in a box of a fixed size get smaller until they fit. Their CSS multiplies by `--fit`. */

const SMALLEST = 0.34;

/** What each was last fitted for. @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

/** @param {Element} element */
const situation = (element) =>
  `${element.textContent} ${element.closest(".box")?.getAttribute("style")}`;

/** @param {Element} element */
const spills = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
  scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;

export function fitTexts() {
  for (const element of Array.from(document.querySelectorAll("[data-fit]"))) {
    if (fitted.get(element) === situation(element)) continue;
    const { style } = /** @type {HTMLElement} */ (element);
    let size = 1;
    style.removeProperty("--fit");
    while (size > SMALLEST && spills(element)) {
      size *= 0.9;
      style.setProperty("--fit", String(size));
    }
    fitted.set(element, situation(element));
  }
}
