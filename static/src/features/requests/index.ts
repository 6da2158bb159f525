/** Asking for a place, and answering. */

export { askerScreen, seatRequests } from "./requests";
