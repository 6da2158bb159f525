/** Flip, in its two editions. */

import { classic, NUMBERS, REVERSE, SKIP, WILD } from "./classic";
import type { GameGuide, Guide, SpecialCards } from "./game-guide";

const SKIP_ALL: SpecialCards = { cards: "teal-skipall", text: "card.skipall" };

const PLUS: Partial<Guide> = {
  cards: [
    { cards: "wild-flip", text: "card.wild_flip" },
    SKIP,
    REVERSE,
    { cards: "blue-draw2 orange-draw5", text: "card.draw" },
    SKIP_ALL,
    WILD,
    { cards: "wild-draw4", text: "card.wild_draw" },
    { cards: "wild-drawcolor", text: "card.drawcolor.plus", dark: true },
  ],
  challenge: "challenge.plus",
  catching: "catch.plus",
  points: [
    NUMBERS,
    { cards: "red-skip green-reverse blue-draw2 wild-flip", points: 20 },
    { cards: "wild wild-draw4", points: 50 },
    { cards: "pink-1 teal-2 orange-3 purple-4", dark: true },
    ...[5, 6, 7, 8, 9].map((rank) => ({
      cards: `pink-${rank}`,
      points: rank * 5 - 15,
      dark: true,
    })),
    {
      cards: "teal-skipall purple-reverse orange-draw5 wild wild-drawcolor wild-flip",
      points: 50,
      dark: true,
    },
  ],
};

const BOXED: Partial<Guide> = {
  cards: [
    { cards: "yellow-flip pink-flip", text: "card.flip" },
    SKIP,
    REVERSE,
    { cards: "blue-draw1 orange-draw5", text: "card.draw" },
    SKIP_ALL,
    WILD,
    { cards: "wild-draw2", text: "card.wild_draw" },
    { cards: "wild-drawcolor", text: "card.drawcolor.boxed", dark: true },
  ],
  challenge: "challenge.boxed",
  points: [
    NUMBERS,
    { cards: "blue-draw1", points: 10 },
    { cards: "red-skip green-reverse yellow-flip", points: 20 },
    { cards: "wild", points: 40 },
    { cards: "wild-draw2", points: 50 },
    { cards: "pink-1 teal-5 orange-9", dark: true },
    { cards: "purple-reverse orange-draw5 pink-flip", points: 20, dark: true },
    { cards: "teal-skipall", points: 30, dark: true },
    { cards: "wild", points: 40, dark: true },
    { cards: "wild-drawcolor", points: 60, dark: true },
  ],
};

export const flip: GameGuide = (rules) => ({
  ...classic(rules),
  ...(rules.edition === "boxed" ? BOXED : PLUS),
});
