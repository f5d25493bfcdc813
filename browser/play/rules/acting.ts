// A character's action in a fight.

import { present } from "../../shared/lists";
import { FIGHT_DICE } from "../dice/listed";
import { FIGHTS } from "../game/game";
import { called, t } from "../game/words";
import { plan } from "./agenda";
import { changePool, changeProgress } from "./changes";
import { nameFor, stands } from "./character";
import { react, spendAction } from "./powers";
import {
  canAdvanceWith,
  type Intent,
  isBlocked,
  mustContribute,
  payForRoll,
  type Reckoning,
  type Roll,
  reckon,
} from "./rolls";
import { type Fight, type Member, standing, type Table } from "./table";
import { tell } from "./telling";

/** An action as it has been entered. */
export interface Attempt {
  member: Member;
  roll: Roll;
  intent: Intent;
  advances: boolean;
}

/** The one who was chosen, or else the first who has an action left. */
export function actorIn(table: Table, chosen: number | null): Member | undefined {
  return table.party.find(({ id }) => id === chosen) ?? standing(table).find(canAct);
}

export function canAct(member: Member): boolean {
  return stands(member.who) && member.actions > 0;
}

export function shortfall(fight: Fight, result: Reckoning): number {
  return Math.max(0, result.difficulty - result.successes - fight.pool);
}

/** The one test of an action, for its button and for the move itself. */
export function whyNotPlayed(table: Table, fight: Fight, { member, roll, intent, advances }: Attempt): string | null {
  const result = reckon(table, member, roll, intent, FIGHT_DICE);
  if (!canAct(member)) return t("no_action_left");
  if (fight.round && isBlocked(table, member, result.facet, roll.agreed, intent.goal)) {
    return t("facet_blocked", { name: called(result.facet) });
  }
  if (result.magicCost > member.who.magic) return t("not_enough", { what: t("magic") });
  if (result.miscount) return result.miscount;
  if (!advances) return null;
  if (mustContribute(table, member)) return t("must_contribute");
  if (!canAdvanceWith(table, intent.goal, result.facet)) return t("wrong_facet", { name: called(intent.goal) });
  const short = shortfall(fight, result);
  return FIGHTS.banksSurplus && short && result.isEntered ? t("short_by", { n: short }) : null;
}

/** Under the rule that loses surplus, an advance that falls short loses the roll. */
export function act(table: Table, fight: Fight, { member, roll, intent, advances }: Attempt): void {
  const planned = reckon(table, member, roll, intent, FIGHT_DICE);
  const succeeds = advances && !shortfall(fight, planned);
  const blanks = { name: nameFor(member.who), n: planned.successes, what: called(intent.goal) };
  if (advances) tell(t(succeeds ? "log_advances" : "log_falls_short", blanks));
  else tell(t("log_contributes", blanks));

  react(table, planned.cue);
  const result = reckon(table, member, { ...roll, facet: planned.facet }, intent, FIGHT_DICE);
  const surplus = result.successes - result.difficulty;
  spendAction(member);
  payForRoll(member, roll, result, advances);
  if (!advances) changePool(fight, "pool", result.successes);
  if (succeeds) changePool(fight, "pool", FIGHTS.banksSurplus ? surplus : Math.min(0, surplus));
  changePool(fight, "challenge", result.gmPoints);
  if (succeeds) changeProgress(table, fight, intent.goal, 1);

  if (!fight.round || (fight.progress[intent.goal] ?? 0) >= FIGHTS.advances) return;
  const moments = present([(!advances || FIGHTS.banksSurplus) && "contributed", succeeds && "advanced"] as const);
  plan(fight, { does: "offer", moments, who: member.id, facet: result.facet, left: result.left });
}

export function skipAction(member: Member): void {
  spendAction(member);
  tell(t("log_passes", { name: nameFor(member.who) }));
}
