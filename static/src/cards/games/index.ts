/** How each game looks. Only this folder and the guide's `games` name a game. */

import type { GameId } from "@/platform/protocol";
import type { Key } from "@/platform/words";

type Carpet = Record<"carpet" | "night", string>;

interface GamePage {
  emblem: string[];
  carpet: Carpet;
  /** A carpet for a value of `table.side`. */
  sides?: Record<string, Carpet>;
  /** The key of the words that a player calls on one card. */
  call: Key;
  /** The points to which a long game is offered. */
  matchTarget: number;
}

export const DEFAULT_GAME: GameId = "classic";

const classic: GamePage = {
  emblem: ["blue-2", "red-7"],
  carpet: { carpet: "#14285f", night: "#0a1435" },
  call: "call",
  matchTarget: 500,
};

const PAGES: Partial<Record<GameId, GamePage>> = {
  classic,
  flip: {
    ...classic,
    emblem: ["yellow-5", "purple-flip"],
    carpet: { carpet: "#07505e", night: "#042932" },
    sides: { dark: { carpet: "#190f33", night: "#07040f" } },
  },
  liars: {
    ...classic,
    emblem: ["green-3", "red-skip*"],
    carpet: { carpet: "#38195a", night: "#1b0a30" },
  },
  haft: {
    emblem: ["spades-k", "hearts-7"],
    carpet: { carpet: "#571426", night: "#2a0812" },
    call: "call.haft",
    matchTarget: 30,
  },
  nomercy: {
    ...classic,
    emblem: ["red-draw4", "wild-draw10"],
    carpet: { carpet: "#33211f", night: "#150c0d" },
  },
};

/** A game that is not here looks like Classic. */
export const gamePage = (id: GameId | undefined) => PAGES[id ?? DEFAULT_GAME] ?? classic;

/** The `style` of a game's screen. */
export function carpetOf(id: GameId | undefined, side?: string | null) {
  const { carpet, sides } = gamePage(id);
  return sides?.[side ?? ""] ?? carpet;
}
