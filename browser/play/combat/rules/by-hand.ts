// The GM's corrections, for whatever happens at the table that the rules do not know of.

import { t } from "../../game/words";
import { tell } from "../../rules/telling";
import { COMBAT } from "../data";
import { withoutDice } from "./choices";
import type { Fight, Fighter } from "./fight";
import { passesOut, putOut, setTrack } from "./steps";

function isOutByTheRules(fight: Fight, fighter: Fighter): boolean {
  return withoutDice((thrower) => passesOut(fight, fighter, thrower), false);
}

/** What the rules offered may no longer be so. */
function offerAgain({ turn }: Fight): void {
  if (turn.stage === "choosing" && !turn.offer?.isByDice) turn.stage = "offering";
}

/** The fighter goes out, or comes back, if this changes what the `out` test says of them. */
export function correctTrack(fight: Fight, fighter: Fighter, track: number, value: number): void {
  const wasOut = isOutByTheRules(fight, fighter);
  if (!setTrack(fighter, track, Math.max(0, value))) return;
  const isOut = isOutByTheRules(fight, fighter);
  if (isOut && !wasOut && !fighter.isOut) putOut(fight, fighter);
  if (wasOut && !isOut && fighter.isOut) bringBack(fight, fighter);
  if (!fight.hasHadAction && !fighter.isFoe && COMBAT.rules.toll.includes(track)) fight.beganHurt = true;
  offerAgain(fight);
}

export function takeOut(fight: Fight, fighter: Fighter): void {
  putOut(fight, fighter);
  offerAgain(fight);
}

export function bringBack(fight: Fight, fighter: Fighter): void {
  fighter.isOut = false;
  tell(t("log_fight_back", { name: fighter.name }));
  if (isOutByTheRules(fight, fighter)) tell(t("log_fight_still_out"));
  offerAgain(fight);
}
