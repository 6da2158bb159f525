/** Choosing a game and a level. */

import { Fragment, h } from "@/platform/dom";
import type { GameId, Level } from "@/platform/protocol";
import { catalog } from "@/platform/site";
import { t } from "@/platform/words";
import { choices } from "@/ui/controls";
import { icon } from "@/ui/icons";
import { cardFan } from "./card";
import { gamePage } from "./games";

export const emblem = (game: GameId | undefined) => cardFan(gamePage(game).emblem);

export const gamePicker = (chosen: GameId, choose: (game: GameId) => unknown) => (
  <div class="games">
    {choices(
      "game",
      catalog.games.map(({ id }) => id),
      chosen,
      (id) => (
        <>
          {emblem(id)}
          <span>{t(`game.${id}`)}</span>
        </>
      ),
      choose,
    )}
  </div>
);

/** The levels that are no rival of the ladder. */
const LEVELS = catalog.bots.filter((bot) => !catalog.ladder.some(({ level }) => level === bot));

/** A level shows as that many stars. */
export function levelPicker(chosen: Level | undefined, choose: (level: Level) => unknown) {
  const label = (level: Level) => {
    const stars = Array.from({ length: LEVELS.indexOf(level) + 1 }, () => icon("star"));
    return (
      <>
        <span class="stars">{stars}</span>
        {t(`level.${level}`)}
      </>
    );
  };
  return choices("level", LEVELS, chosen, label, choose);
}
