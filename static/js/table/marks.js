/** What house rules show of their own state: a sign on the drawing `mark-NAME`, or on a plain disc. */

import { h, use } from "../dom.js";
import { t } from "../words.js";

/** @param {OptionValue} value */
const blanks = (value) => ({ count: Number(value), value: String(value) });

/** @param {Options} marks */
export const ruleMarks = (marks) =>
  Object.entries(marks).map(([name, value]) =>
    h(
      "span.rule-mark",
      { key: name, "data-mark": name },
      h(
        "svg",
        { viewBox: "-12 -12 24 24", "aria-hidden": true },
        h("circle", { r: 10.5 }),
        use(`mark-${name}`),
      ),
      h("bdo", { dir: "ltr" }, t(`mark.${name}`, blanks(value))),
    ),
  );

/** The same in words. @param {Options | undefined} marks @param {"about" | "mine"} [form] */
export const markFacts = (marks = {}, form = "about") =>
  Object.entries(marks).map(([name, value]) => t(`mark.${name}.${form}`, blanks(value)));
