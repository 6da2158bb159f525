/** Times and lengths of time that are hours or days long. */

import { dayOf, t } from "./words";

/** Beyond this, a weekday alone could be taken for this week's. */
const NEAR_MS = 5 * 24 * 3600 * 1000;

/** In the phone's own zone. @param ms Since 1970. */
export const timeOf = (ms: number) =>
  dayOf(ms, {
    ...(Math.abs(ms - Date.now()) < NEAR_MS ? { day: undefined } : { month: "short" }),
    weekday: "short",
    hour: "numeric",
    minute: "2-digit",
  }).replace(/ (?=\S+$)/, "\u00a0"); // So that "PM" is never alone on a line.

const SECONDS_IN = { day: 86400, hour: 3600, minute: 60 };

/** In whole units, rounded down. */
export const lengthIn = (unit: keyof typeof SECONDS_IN, seconds: number) =>
  t(`length.${unit}`, { count: Math.floor(seconds / SECONDS_IN[unit]) });
