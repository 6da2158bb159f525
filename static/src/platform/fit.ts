/** Words in a box of a fixed size get smaller until they fit. Their CSS multiplies by `--fit`. */

const SMALLEST = 0.34;

/** What each was last fitted for. */
let fitted: WeakMap<Element, string> = new WeakMap();

const situation = (element: Element) =>
  `${element.textContent} ${element.closest(".box")?.getAttribute("style")}`;

const spills = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }: Element) =>
  scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;

let isDue = false;

/** All are measured before any is changed, so that each step lays the page out once. */
function fit() {
  isDue = false;
  const all = Array.from(document.querySelectorAll<HTMLElement>("[data-fit]"));
  const changed = all.filter((element) => fitted.get(element) !== situation(element));
  for (const { style } of changed) style.removeProperty("--fit");
  let spilling = changed;
  for (let size = 1; size > SMALLEST; ) {
    size *= 0.9;
    spilling = spilling.filter(spills);
    for (const { style } of spilling) style.setProperty("--fit", String(size));
  }
  for (const element of changed) fitted.set(element, situation(element));
}

/** Just before the next frame is painted, however many redraws come until then. */
export function fitTexts() {
  if (!isDue) requestAnimationFrame(fit);
  isDue = true;
}

/** At once, since a new size of the screen or its text is reported just before it is painted. */
export function fitAllAgain() {
  fitted = new WeakMap();
  fit();
}
