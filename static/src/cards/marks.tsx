/** What house rules show of their own state: a sign on the drawing `mark-NAME`, or on a plain disc. */

import { h } from "@/platform/dom";
import type { Options, OptionValue } from "@/platform/protocol";
import { entriesOf } from "@/platform/records";
import { type Key, known, t } from "@/platform/words";
import { use } from "@/ui/icons";

function markText(key: Key | undefined, value: OptionValue) {
  return key ? t(key, { count: Number(value), value: String(value) }) : "";
}

export const ruleMarks = (marks: Options) =>
  entriesOf(marks).map(([name, value]) => (
    <span class="rule-mark" key={name} data-mark={name}>
      <svg viewBox="-12 -12 24 24" aria-hidden="true">
        <circle r={10.5} />
        {use(`mark-${name}`)}
      </svg>
      <bdo dir="ltr">{markText(known(`mark.${name}`), value)}</bdo>
    </span>
  ));

/** The same in words. */
export const markFacts = (marks: Options = {}, form: "about" | "mine" = "about") =>
  entriesOf(marks).map(([name, value]) => markText(known(`mark.${name}.${form}`), value));
