/** How far this phone has read the messages. */

import { LONG_AGO, type Story } from "@/session/story";
import { perVisit } from "@/session/visit";

const lastText = (chat: Story["chat"]) => chat.filter(({ event }) => event.text).pop();

/** Call it as a visit begins, so that it hears of the first state. */
export const followChat = perVisit((visit) => {
  let read = 0;
  let latest: ReturnType<typeof lastText>;
  const hasUnread = () => !!latest && latest.key > read;

  visit.subscribe(({ before, history }) => {
    const { chat } = visit.story;
    // A new socket tells the old messages again, under new keys.
    const recalled = history && lastText(chat.filter(({ at }) => at === LONG_AGO));
    if (recalled) {
      const isSame = JSON.stringify(latest?.event) === JSON.stringify(recalled.event);
      if (!before || (isSame && !hasUnread())) read = recalled.key;
    }
    latest = lastText(chat);
  });

  return {
    hasUnread,
    catchUp() {
      read = latest?.key ?? 0;
    },
  };
});
