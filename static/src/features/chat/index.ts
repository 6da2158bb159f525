/** Reactions and messages. */

export { chatButton } from "./chat";
export { followChat } from "./unread";
