/** The guide's part that differs between games. */

import type { GameId, Options } from "@/platform/protocol";
import { classic } from "./classic";
import { flip } from "./flip";
import type { GameGuide } from "./game-guide";
import { haft } from "./haft";
import { liars } from "./liars";
import { nomercy } from "./nomercy";

const GUIDES: Partial<Record<GameId, GameGuide>> = { classic, flip, liars, haft, nomercy };

/** A game that is not here is explained as Classic is. */
export const guideOf = (id: GameId, rules: Options) => (GUIDES[id] ?? classic)(rules);
