// The mechanics that this game uses.

import { FLOWER, GAME, RULES } from "../game/game";
import type { FacetDice } from "./dice";
import { elementalDice } from "./elemental";
import { ownDice } from "./own";
import { poolDice } from "./pool";
import { resonanceDice } from "./resonance";

const MAKERS: Record<string, (data: never) => FacetDice> = { pool: poolDice, elemental: elementalDice };

/** That for checks comes first. */
export const FACET_DICE = Object.keys(RULES.skillDice).map((name) =>
  (MAKERS[name] ?? ownDice)(GAME.mechanics[name] as never),
);
export const FIGHT_DICE = FACET_DICE[FACET_DICE.length - 1];
export const RESONANCE = resonanceDice(FLOWER);

export function skillDice(dice: FacetDice, season: number): number {
  const bySeason = RULES.skillDice[dice.name];
  return bySeason[Math.min(season, bySeason.length) - 1];
}
