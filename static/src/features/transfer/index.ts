/** Moving to another device. */

export { openTransfer } from "./transfer";
