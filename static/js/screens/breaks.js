/** What most games never show: a pause, and requests for a seat. */

export { askerScreen, seatRequests } from "../parts/requests.js";
export { pause } from "./pause.js";
