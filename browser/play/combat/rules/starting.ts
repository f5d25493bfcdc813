// Beginning a fight, and leaving one.

import { t } from "../../game/words";
import { tell } from "../../rules/telling";
import { COMBAT, type Encounter, type Lineup } from "../data";
import { newFight, type Table } from "./fight";

/** Why these cannot fight. */
export function refusalOf({ party, foes }: Lineup): string | null {
  if (!party.length || !foes.length) return t("fight_needs_sides");
  if (party.length > COMBAT.mostInParty) return t("party_full", { n: COMBAT.mostInParty });
  return party.length + foes.length > COMBAT.mostFighters ? t("fight_too_many", { n: COMBAT.mostFighters }) : null;
}

export function startFight(table: Table, lineup: Lineup, encounter?: Encounter): void {
  table.fight = newFight(lineup, encounter);
  tell(t("log_begins", { name: table.fight.name }));
}

export function leaveFight(table: Table): void {
  if (table.fight) tell(t("log_ends", { name: table.fight.name }));
  table.fight = null;
}
