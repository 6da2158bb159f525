/** Finds what the oldest browsers lack in a style sheet, as the build leaves it. */

import { generate, parse, walk } from "css-tree";
import { transform } from "esbuild";
import { ESBUILD_TARGET, feature, lacking } from "./browsers.js";
import { lowerStyles } from "./styles.js";

/** Without these the page is a little plainer, and nothing moves out of place. */
const OPTIONAL_PROPERTIES = new Set([
  "accent-color",
  "backdrop-filter",
  "contain",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "overscroll-behavior-y",
  "scrollbar-color",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
  "user-select",
  // MDN lists these as missing on phones or on desktops, where they have no meaning.
  "cursor",
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
]);

/** A browser without it drops the rule, and draws its own ring round the focus. */
const OPTIONAL_SELECTOR = "focus-visible";

/** Where MDN keeps the units that are newer than some of the browsers. */
const UNITS = /** @type {const} */ ([
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
]);

const cssFunction = (/** @type {string} */ name) =>
  [[], ["color"], ["gradient"], ["image"], ["basic-shape"], ["easing-function"]]
    .map((group) => feature("css", "types", ...group, name))
    .find(Boolean);

const unprefixed = (/** @type {string} */ name) => name.replace(/^-(webkit|moz)-/, "");

/** The browsers that know a property in none of the spellings in its block. @param {string} property @param {any} block */
function lackingProperty(property, block) {
  const entry = feature("css", "properties", unprefixed(property));
  const spellings = block.children
    .toArray()
    .filter(
      (node) => node.type === "Declaration" && unprefixed(node.property) === unprefixed(property),
    );
  return spellings
    .map((node) => lacking(entry, node.property.match(/^-\w+-/)?.[0]))
    .reduce((all, some) => all.filter((browser) => some.includes(browser)));
}

/** @param {any} node @param {any} context css-tree's: the nodes around this one. @returns {string[]} */
function lackingNode(node, { declaration, block, rule, atrulePrelude }) {
  const css = (/** @type {string[]} */ ...path) => lacking(feature("css", ...path));
  switch (node.type) {
    case "Atrule":
      return css("at-rules", node.name);
    case "Feature":
      return css("at-rules", "media", node.name.replace(/^(min|max)-/, ""));
    case "FeatureRange":
      return css("at-rules", "media", "range_syntax");
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      const inner = node.children?.first;
      if (node.name === "not" && inner.children.size > 1)
        return css("selectors", "not", "selector_list");
      if (inner?.type === "Nth" && inner.selector) return css("selectors", node.name, "of_syntax");
      const isAlone = rule.prelude.children
        .toArray()
        .every((one) => generate(one).includes(node.name));
      return (node.name === OPTIONAL_SELECTOR && isAlone) || node.name.startsWith("-")
        ? []
        : css("selectors", node.name);
    }
    case "Declaration":
      return lackingProperty(node.property, block);
    case "Identifier":
      return declaration && !atrulePrelude
        ? css("properties", declaration.property, node.name)
        : [];
    case "Function":
      return lacking(cssFunction(node.name));
    case "Dimension":
      return css("types", "length", UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit);
    default:
      return [];
  }
}

/** An earlier value of the same property stands in, unless `var()` hides the fault until too late. @param {any} node @param {any} block */
function hasFallback(node, block) {
  const all = block.children.toArray();
  const isEarlier = all
    .slice(0, all.indexOf(node))
    .some(({ property }) => property === node.property);
  return isEarlier && !node.property.startsWith("--") && !generate(node.value).includes("var(");
}

/** @param {string} source @returns {Promise<string[]>} */
export async function checkStyles(source) {
  const { code } = await transform(lowerStyles(source), {
    loader: "css",
    target: ESBUILD_TARGET,
    minifySyntax: true,
  });
  /** @type {string[]} */
  const faults = [];
  walk(parse(code, { parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    if (node.type === "Declaration") {
      const isOptional = [node.property, unprefixed(node.property)].some((name) =>
        OPTIONAL_PROPERTIES.has(name),
      );
      if (isOptional || hasFallback(node, this.block)) return this.skip;
    }
    const browsers = lackingNode(node, this);
    if (!browsers.length) return;
    const what = node.type === "Atrule" ? `@${node.name}` : generate(this.declaration ?? node);
    const where = this.rule ? ` in ${generate(this.rule.prelude)}` : "";
    faults.push(`${what}${where}: not in ${browsers.join(", ")}`);
    return this.skip;
  });
  return faults;
}
