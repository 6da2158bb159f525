/** The house rule under which hands lie face up. */

export { openHands } from "./open-hands";
