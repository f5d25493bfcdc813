// A character's action in a fight.

import { FIGHT_DICE } from "../dice/listed";
import { FIGHTS } from "../game/game";
import { called, t } from "../game/words";
import { changePool, changeProgress } from "./changes";
import { nameFor } from "./character";
import { react } from "./powers";
import { type Intent, payForRoll, type Reckoning, type Roll, reckon } from "./rolls";
import type { Fight, Member, Table } from "./table";
import { tell } from "./telling";

export function shortfall(fight: Fight, result: Reckoning): number {
  return Math.max(0, result.difficulty - result.successes - fight.pool);
}

/** Under the rule that loses surplus, an advance that falls short loses the roll. */
export function act(table: Table, fight: Fight, member: Member, roll: Roll, intent: Intent, advances: boolean): void {
  const result = reckon(table, member, roll, intent, FIGHT_DICE);
  const { successes, difficulty } = result;
  const succeeds = advances && !shortfall(fight, result);
  const blanks = { name: nameFor(member.who), n: successes, what: called(intent.goal) };
  if (advances) tell(t(succeeds ? "log_advances" : "log_falls_short", blanks));
  else tell(t("log_contributes", blanks));
  member.actions = Math.max(0, member.actions - 1);
  payForRoll(member, roll, result, succeeds);
  if (!advances) changePool(fight, "pool", successes);
  if (succeeds)
    changePool(fight, "pool", FIGHTS.banksSurplus ? successes - difficulty : Math.min(0, successes - difficulty));
  changePool(fight, "challenge", result.gmPoints);
  if (succeeds) changeProgress(table, fight, intent.goal, 1);
  if (!fight.round) react(table, "opening", member, intent.goal);
  else if (!advances || FIGHTS.banksSurplus) react(table, "contribute", member, intent.goal);
  if (succeeds) react(table, "advance", member, intent.goal);
}

export function skipAction(member: Member): void {
  member.actions = Math.max(0, member.actions - 1);
  tell(t("log_passes", { name: nameFor(member.who) }));
}
