/** Liar's. A star after a face makes it a liar card. */

import { classic, NUMBERS } from "./classic.js";

/** @type {import("./index.js").GamePage} */
export const liars = {
  ...classic,
  emblem: ["green-3", "red-skip*"],
  carpet: { carpet: "#38195a", night: "#1b0a30" },
  guide: (rules) => ({
    ...classic.guide(rules),
    example: { top: "red-7", fit: "red-2 blue-7 yellow-5*", others: "green-4" },
    cards: [
      { cards: "yellow-5*", text: "card.liar" },
      { cards: "red-skip*", text: "card.skip" },
      { cards: "green-reverse*", text: "card.reverse" },
      { cards: "blue-draw2*", text: "card.draw" },
      { cards: "wild-draw4*", text: "card.wild_draw" },
      ...(rules.wild_challenge ? [{ cards: "wild-challenge", text: "card.wild_challenge" }] : []),
    ],
    challenge: undefined,
    points: [
      NUMBERS,
      { cards: "red-skip* green-reverse* blue-draw2*", points: 20 },
      { cards: `wild-draw4*${rules.wild_challenge ? " wild-challenge" : ""}`, points: 50 },
    ],
  }),
};
