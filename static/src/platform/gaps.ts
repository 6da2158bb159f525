/** Chrome before 84 ignores `gap` in a flex box. There, this gives the items margins instead. */

/** The margins that were set here, so that they can be taken back. */
const given = new WeakMap<Element, string[]>();

function isItem(node: Node) {
  if (!(node instanceof Element)) return Boolean(node.textContent?.trim());
  const { display, position } = getComputedStyle(node);
  return display !== "none" && position !== "absolute" && position !== "fixed";
}

function spaceItems(box: Element) {
  const { display, direction, flexDirection, flexWrap, rowGap, columnGap } = getComputedStyle(box);
  if (!display.endsWith("flex")) return;
  const isColumn = flexDirection.startsWith("column");
  const gap = isColumn ? rowGap : columnGap;
  const sides = isColumn ? ["top", "bottom"] : ["left", "right"];
  const isBackwards = flexDirection.endsWith("reverse") !== (!isColumn && direction === "rtl");
  const [before, after] = isBackwards ? sides.reverse() : sides;
  const items = Array.from(box.childNodes).filter(isItem);
  for (const [index, item] of items.entries()) {
    if (!(item instanceof HTMLElement || item instanceof SVGElement)) continue;
    for (const property of given.get(item) ?? []) item.style.removeProperty(property);
    const margins: Record<string, string | false> = {
      // Bare text cannot have a margin, so the item after it has one more.
      [`margin-${before}`]: items[index - 1] instanceof Text && gap,
      [`margin-${after}`]: index < items.length - 1 && gap,
      ...(flexWrap !== "nowrap" && !isColumn && { "margin-bottom": rowGap }),
    };
    // A margin that the styles give, such as `auto`, is left as it is.
    const own = item.computedStyleMap?.();
    const free = Object.keys(margins).filter(
      (name) => margins[name] && `${own?.get(name)}` === "0px",
    );
    for (const name of free) item.style.setProperty(name, String(margins[name]));
    given.set(item, free);
  }
}

const withDescendants = (node: Node) =>
  node instanceof Element ? [node, ...Array.from(node.querySelectorAll("*"))] : [];

export function fillGaps() {
  const fillAll = () => withDescendants(document.body).forEach(spaceItems);
  new MutationObserver((changes) => {
    const boxes = changes.flatMap(({ target, addedNodes }) => [
      target,
      ...Array.from(addedNodes).flatMap(withDescendants),
    ]);
    for (const box of new Set(boxes)) if (box instanceof Element) spaceItems(box);
  }).observe(document.body, { childList: true, subtree: true });
  // A new size or language changes which way the boxes run.
  addEventListener("resize", fillAll);
  new MutationObserver(fillAll).observe(document.documentElement, { attributeFilter: ["dir"] });
  fillAll();
}
