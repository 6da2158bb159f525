/**
 * Screens describe what they want with `h`, and `patch` changes the document to match. An element
 * that is still wanted is never rebuilt, so it keeps its focus and its animation. Strings only ever
 * become text nodes.
 *
 * @typedef {{selector: string, props: Record<string, any>, children: (Markup | string)[]}} Markup
 * @typedef {Markup | string | false | null | undefined | Content[]} Content
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {id: string, markup: Markup | string}>} */
const drawn = new WeakMap();

/**
 * `selector` is a tag and its classes, as in `button.big`. A prop is an attribute, except for
 * `key`, `on…` handlers, `style` (custom properties), `value`, and `mount` (called with a new
 * element).
 * @param {string} selector
 * @param {Record<string, any> | null} [props]
 * @param {Content[]} children
 * @returns {Markup}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** @param {Content} content @returns {(Markup | string)[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  return content ? [content] : [];
}

/** @param {Content} content @returns {string} */
export function textOf(content) {
  return flatten(content)
    .map((part) => (typeof part === "string" ? part : textOf(part.children)))
    .join("");
}

/** @param {Element} parent @param {Content} content */
export function patch(parent, content) {
  /** @type {(() => void)[]} */
  const mounts = [];
  patchChildren(parent, flatten(content), mounts);
  for (const mount of mounts) mount();
}

/** @param {Element} parent @param {(Markup | string)[]} children @param {(() => void)[]} mounts */
function patchChildren(parent, children, mounts) {
  /** @type {Map<string, Markup | string>} */
  const wanted = new Map();
  for (const child of children) {
    let id = typeof child === "string" ? "" : `${child.selector} ${child.props.key ?? ""}`;
    while (wanted.has(id)) id += "+";
    wanted.set(id, child);
  }
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of Array.from(parent.childNodes)) {
    const id = drawn.get(node)?.id;
    if (id !== undefined && wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, markup] of wanted) {
    const node = kept.get(id) ?? create(parent, markup, mounts);
    const before = drawn.get(node)?.markup;
    if (before !== markup) {
      if (typeof markup === "string") node.textContent = markup;
      else
        update(/** @type {HTMLElement} */ (node), /** @type {Markup} */ (before), markup, mounts);
      drawn.set(node, { id, markup });
    }
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Element} parent @param {Markup | string} markup @param {(() => void)[]} mounts */
function create(parent, markup, mounts) {
  if (typeof markup === "string") return document.createTextNode("");
  const [tag, ...classes] = markup.selector.split(".");
  const element =
    tag === "svg" || parent.namespaceURI === SVG
      ? document.createElementNS(SVG, tag)
      : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (markup.props.mount) mounts.push(() => markup.props.mount(element));
  return element;
}

/**
 * @param {HTMLElement} element @param {Markup | undefined} before @param {Markup} markup
 * @param {(() => void)[]} mounts
 */
function update(element, before, markup, mounts) {
  patchChildren(element, markup.children, mounts);
  for (const name in { ...before?.props, ...markup.props }) {
    const value = markup.props[name];
    if (name.startsWith("on")) {
      // A handler that returned false would cancel its event.
      Reflect.set(element, name, (/** @type {Event} */ event) => void value?.(event));
    } else if (name === "value") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (name === "key" || name === "mount" || value === before?.props[name]) {
    } else if (name === "style") {
      for (const property in value) element.style.setProperty(`--${property}`, value[property]);
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
}

/** @param {string} selector @returns {HTMLElement | null} */
export const find = (selector) => document.querySelector(selector);

/** A drawing from art/. @param {string} name @param {Record<string, any>} [props] */
export const use = (name, props) => h("use", { href: `#i-${name}`, ...props });

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, use(name));

/** What someone typed, set so that its direction disturbs nothing. @param {string} text */
export const bdi = (text) => h("bdi", null, text);
