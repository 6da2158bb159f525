/** What has happened this round. */

export { openLog, told } from "./log";
