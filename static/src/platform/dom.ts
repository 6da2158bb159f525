/**
 * Screens describe what they want in TSX, and `patch` changes the document to match. An element
 * that is still wanted is never rebuilt, so it keeps its focus and its animation. Strings only ever
 * become text nodes.
 */

import type { Style, Tags } from "./tags";

const SVG = "http://www.w3.org/2000/svg";

/** An element is kept for markup with the same `id`. */
export interface Markup {
  tag: string;
  id: string;
  props: Record<string, unknown>;
  children: Child[];
}

type Child = Markup | string;
type Props = Markup["props"];

/** What a screen may draw. A number is not, since it needs the language's digits. */
export type Content = Child | false | null | undefined | readonly Content[];

/** The tag of `<>…</>`. TypeScript wants it to be a function, which is never called. */
export const Fragment = () => null;

const drawn = new WeakMap<Node, Child>();

/** What TSX is compiled to. */
export function h<Tag extends keyof Tags>(
  tag: Tag | typeof Fragment,
  props: Tags[Tag] | null,
  ...children: Content[]
): Markup {
  const name = typeof tag === "string" ? tag : "";
  const own: Props = props ?? {};
  const id = `${name} ${own.class ?? ""} ${own.key ?? ""}`;
  return {
    tag: name,
    id,
    props: own.modifier ? { ...own, class: `${own.class} ${own.modifier}` } : own,
    children: flatten(children),
  };
}

export declare namespace h.JSX {
  type Element = Markup;
  type IntrinsicElements = Tags;
  type ElementType = keyof Tags;
  interface ElementChildrenAttribute {
    children: unknown;
  }
}

const isList: (content: Content) => content is readonly Content[] = Array.isArray;

function flatten(content: Content, parts: Child[] = []) {
  if (isList(content)) for (const part of content) flatten(part, parts);
  else if (!content) return parts;
  else if (typeof content === "string" || content.tag) parts.push(content);
  else parts.push(...content.children);
  return parts;
}

export function textOf(content: Content): string {
  return flatten(content)
    .map((part) => (typeof part === "string" ? part : textOf(part.children)))
    .join("");
}

export function patch(parent: Element, content: Content) {
  const mounts: (() => void)[] = [];
  patchChildren(parent, flatten(content), mounts);
  for (const mount of mounts) mount();
}

const idOf = (child: Child) => (typeof child === "string" ? "" : child.id);

const propsOf = (child: Child | undefined) => (typeof child === "object" ? child.props : {});

function patchChildren(parent: Element, children: Child[], mounts: (() => void)[]) {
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
  rest.forEach((child, index) => {
    const node = kept[index] ?? create(parent, child, mounts);
    update(node, child, mounts);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** Finds a node for each id among `node` and those after it, and removes the others. */
function keepNodes(node: ChildNode | null, ids: (string | null)[]) {
  const kept: ChildNode[] = [];
  while (node) {
    const [before, next] = [drawn.get(node), node.nextSibling];
    const index = before ? ids.indexOf(idOf(before)) : -1;
    if (index < 0) node.remove();
    else [kept[index], ids[index]] = [node, null];
    node = next;
  }
  return kept;
}

function create(parent: Element, child: Child, mounts: (() => void)[]) {
  if (typeof child === "string") return document.createTextNode("");
  const element =
    child.tag === "svg" || parent.namespaceURI === SVG
      ? document.createElementNS(SVG, child.tag)
      : document.createElement(child.tag);
  const { mount } = child.props;
  if (typeof mount === "function") mounts.push(() => mount(element));
  return element;
}

function update(node: Node, child: Child, mounts: (() => void)[]) {
  const before = drawn.get(node);
  if (before === child) return;
  drawn.set(node, child);
  if (typeof child === "string") {
    node.textContent = child;
    return;
  }
  const element = node as HTMLElement;
  const { props, children } = child;
  const old = propsOf(before);
  patchChildren(element, children, mounts);
  for (const name in old) if (!(name in props)) setProp(element, name, undefined, old[name]);
  for (const name in props) {
    if (props[name] !== old[name] || name === "value")
      setProp(element, name, props[name], old[name]);
  }
}

/** Every handler is this one, so that a redraw need not set any. */
function handle(this: Node, event: Event) {
  const handler = propsOf(drawn.get(this))[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}

function setStyle(element: HTMLElement, style?: Style, old?: Style) {
  for (const name in style) {
    if (style[name] !== old?.[name]) element.style.setProperty(`--${name}`, String(style[name]));
  }
}

function setProp(element: HTMLElement, name: string, value: unknown, old: unknown) {
  if (name === "key" || name === "mount" || name === "modifier") return;
  if (name.startsWith("on")) {
    if (!value || !old) Reflect.set(element, name, value ? handle : null);
  } else if (name === "value") {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (name === "style") {
    setStyle(element, value as Style, old as Style);
  } else if (name.startsWith("aria-") && typeof value === "boolean") {
    element.setAttribute(name, String(value));
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}

export const find = (selector: string) => document.querySelector<HTMLElement>(selector);

/** What someone typed, set so that its direction disturbs nothing. */
export const bdi = (text: string) => h("bdi", null, text);
