/** How to play. */

export { openGuide } from "./guide";
