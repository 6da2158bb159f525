/**
 * Screens describe what they want with `h`, and `patch` changes the document to match. An element
 * that is still wanted is never rebuilt, so it keeps its focus and its animation. Strings only ever
 * become text nodes.
 *
 * @typedef {{selector: string, props: Record<string, any>, children: (Markup | string)[]}} Markup
 * @typedef {Markup | string | false | null | undefined | Content[]} Content
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Markup | string>} */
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

/** @param {Content} content @param {(Markup | string)[]} parts */
function flatten(content, parts = []) {
  if (Array.isArray(content)) for (const part of content) flatten(part, parts);
  else if (content) parts.push(content);
  return parts;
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

/** A node is kept for markup with the same id. @param {Markup | string} markup */
const idOf = (markup) =>
  typeof markup === "string" ? "" : `${markup.selector} ${markup.props.key ?? ""}`;

/** @param {Element} parent @param {(Markup | string)[]} children @param {(() => void)[]} mounts */
function patchChildren(parent, children, mounts) {
  let next = parent.firstChild;
  let done = 0;
  // Nearly always, all the children are still in their places.
  for (; next && done < children.length; next = next.nextSibling) {
    const before = drawn.get(next);
    if (!before || idOf(before) !== idOf(children[done])) break;
    update(next, children[done++], mounts);
  }
  if (!next && done === children.length) return;
  const rest = children.slice(done);
  const kept = keepNodes(next, rest.map(idOf));
  next = parent.childNodes[done] ?? null;
  rest.forEach((markup, index) => {
    const node = kept[index] ?? create(parent, markup, mounts);
    update(node, markup, mounts);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/**
 * Finds a node for each id among `node` and those after it, and removes the others.
 * @param {ChildNode | null} node @param {(string | null)[]} ids
 */
function keepNodes(node, ids) {
  /** @type {ChildNode[]} */
  const kept = [];
  while (node) {
    const [before, next] = [drawn.get(node), node.nextSibling];
    const index = before ? ids.indexOf(idOf(before)) : -1;
    if (index < 0) node.remove();
    else [kept[index], ids[index]] = [node, null];
    node = next;
  }
  return kept;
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

/** @param {Node} node @param {Markup | string} markup @param {(() => void)[]} mounts */
function update(node, markup, mounts) {
  const before = drawn.get(node);
  if (before === markup) return;
  drawn.set(node, markup);
  if (typeof markup === "string") {
    node.textContent = markup;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const { props, children } = markup;
  const old = /** @type {Markup | undefined} */ (before)?.props ?? {};
  patchChildren(element, children, mounts);
  for (const name in old) if (!(name in props)) setProp(element, name, undefined, old[name]);
  for (const name in props) {
    if (props[name] !== old[name] || name === "value")
      setProp(element, name, props[name], old[name]);
  }
}

/** Every handler is this one, so that a redraw need not set any. @this {Node} @param {Event} event */
function handle(event) {
  /** @type {Markup} */ (drawn.get(this)).props[`on${event.type}`](event);
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} old */
function setProp(element, name, value, old) {
  if (name === "key" || name === "mount") return;
  if (name.startsWith("on")) {
    if (!value || !old) Reflect.set(element, name, value ? handle : null);
  } else if (name === "value") {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (name === "style") {
    for (const key in value) {
      if (value[key] !== old?.[key]) element.style.setProperty(`--${key}`, value[key]);
    }
  } else if (name.startsWith("aria-") && typeof value === "boolean") {
    element.setAttribute(name, String(value));
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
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
