// One action of the GM's, as in Harmony's sim/steps/gm.py.

import { unique } from "../../shared/lists";
import { FIGHT_DICE } from "../dice/listed";
import type { Action } from "../game/data";
import { FIGHTS } from "../game/game";
import { called, listed, t } from "../game/words";
import { plan } from "./agenda";
import { changePool, changeTrack } from "./changes";
import { nameFor, stands } from "./character";
import { type AtWork, atWork, counted, total, useUp } from "./effects";
import { amountOfHarm, type Harm, isSaidWrongly, type Said } from "./harm";
import { type Cue, choicesAt, isGuard, type Offer } from "./offers";
import { react } from "./powers";
import { attackedBy, type Blow, type Fight, type Member, type Table, type Task } from "./table";
import { tell, tellFirst } from "./telling";
import { afflict, batter, calm, stir } from "./tending";

/** Whom an action for one is aimed at, and who takes it in their place, if anyone does. */
export interface Aiming {
  target: Member;
  protector?: AtWork;
  goal: string;
  agreed: string[];
}

/** How an action is to end: whether the party pays to stop it, and what the GM has said of it if not. */
export interface Ending {
  isDefended: boolean;
  said: Said;
}

export function usesLeftOf(fight: Fight, action: Action): number | null {
  return action.uses ? Math.max(0, action.uses - (fight.taken[action.namesake] ?? 0)) : null;
}

export function whyNotTaken(fight: Fight, action: Action): string | null {
  if (usesLeftOf(fight, action) === 0) return t("no_uses_left");
  return FIGHTS.gmPays && fight.challenge < action.cost ? t("not_enough", { what: t("challenge_pool") }) : null;
}

export function guardsOf(table: Table, members: Member[], goal: string): AtWork[] {
  return atWork(table, { occasions: ["attacked"], members, goal });
}

/** For each of those who could take a hit that is aimed at this member, the effect that lets them. */
export function protectorsOf(table: Table, target: Member, goal: string): AtWork[] {
  const all = atWork(table, { occasions: ["aimed"], members: [target], goal }).filter(({ owner }) => stands(owner.who));
  // One that has been paid for comes first.
  const inOrder = all.toSorted((one, other) => Number(Boolean(other.working)) - Number(Boolean(one.working)));
  return inOrder.filter((one) => one === inOrder.find(({ owner }) => owner.id === one.owner.id));
}

/** What could be used before the GM's action is known. */
export function precautions(table: Table, { target, protector, goal }: Aiming): Offer[] {
  const forAiming = choicesAt(table, { moments: ["aimed"], members: [target], goal });
  const forGuarding = choicesAt(table, { moments: ["attacked"], members: [protector?.owner ?? target], goal });
  const others = forGuarding.filter((offer) => isGuard(offer) && !forAiming.some((one) => isSame(one, offer)));
  return [...forAiming, ...others];
}

function isSame(one: Offer, other: Offer): boolean {
  return one.owner.id === other.owner.id && one.tally === other.tally;
}

export function blowOf(action: Action, { target, protector, agreed }: Aiming): Blow {
  return { action, target: (protector?.owner ?? target).id, agreed };
}

export function defenceCost(table: Table, blow: Blow, goal: string): number {
  const guards = counted(guardsOf(table, attackedBy(table, blow), goal), blow.agreed);
  return Math.max(0, blow.action.cost - total(table, guards, "cheaper_defence", blow.action.cost));
}

export function victimNames(table: Table, blow: Blow): string {
  return blow.action.target === "all" ? t("everyone") : listed(attackedBy(table, blow).map(({ who }) => nameFor(who)));
}

/** If the attack itself opens a choice that the players have not yet had, the fight waits for it. */
export function takeAction(table: Table, fight: Fight, action: Action, aiming: Aiming, ending: Ending): void {
  const { isDefended, said } = ending;
  const { target, protector, goal } = aiming;
  const blow = blowOf(action, aiming);
  const canDefend = () => defenceCost(table, blow, goal) <= fight.pool;
  const couldDefend = canDefend();
  if (whyNotTaken(fight, action) || (isDefended ? !couldDefend : isSaidWrongly(action, said))) return;
  const offered = precautions(table, aiming);

  fight.taken[action.namesake] = (fight.taken[action.namesake] ?? 0) + 1;
  if (FIGHTS.gmPays) changePool(fight, "challenge", -action.cost);
  if (protector && action.target === "one") {
    tell(t("log_steps_in", { name: nameFor(protector.owner.who), what: nameFor(target.who) }));
    useUp([protector]);
  }
  const cue: Cue = { moments: ["attacked"], members: attackedBy(table, blow), goal };
  react(table, cue);

  const hasNewOffer = choicesAt(table, cue).some((offer) => !offered.some((one) => isSame(one, offer)));
  if (hasNewOffer || canDefend() !== couldDefend) {
    tellFirst(`${t("pause_attacked", { what: action.name, name: victimNames(table, blow) })}.`);
    plan(fight, { does: "decide", blow });
  } else {
    settleBlow(table, fight, blow, goal, ending);
  }
}

/** The party pays to stop it, or it lands. Those whom it harms react once it has hit them all. */
export function settleBlow(table: Table, fight: Fight, blow: Blow, goal: string, { isDefended, said }: Ending): void {
  const { action } = blow;
  const attacked = attackedBy(table, blow);
  const guards = guardsOf(table, attacked, goal);
  const victims = isDefended ? [] : attacked.filter(({ who }) => stands(who));
  tellFirst(t(isDefended ? "log_defends" : "log_hits", { what: action.name, names: victimNames(table, blow) }));
  changePool(fight, "pool", isDefended ? -defenceCost(table, blow, goal) : -action.sap);
  if (!isDefended && action.text) tell(action.text);
  const amount = (harm: Harm) => (isDefended ? 0 : amountOfHarm(action, harm, said));
  const landing = { damage: amount("damage"), drain: amount("drain"), said };
  const reactions: Task[] = [];
  for (const victim of victims) {
    const isHarmed = hit(table, victim, blow, goal, landing);
    if (!stands(victim.who)) Object.assign(fight, { down: [...(fight.down ?? []), victim.id], hasHadFall: true });
    if (isHarmed) reactions.push({ does: "offer", moments: [stands(victim.who) ? "hurt" : "down"], who: victim.id });
  }
  useUp(guards);
  plan(fight, ...reactions, { does: "nextTurn", after: 1 });
}

export function passTurn(fight: Fight): void {
  tell(t("log_passes", { name: t("gm") }));
  plan(fight, { does: "nextTurn", after: 1 });
}

/** An action once its dice are rolled. */
type Landing = Record<Harm, number> & { said: Said };

/** Whether it did harm. */
function hit(table: Table, victim: Member, { action, agreed }: Blow, goal: string, landing: Landing): boolean {
  const name = nameFor(victim.who);
  const guards = counted(guardsOf(table, [victim], goal), agreed);
  const prevented = total(table, guards, "prevent_damage");
  victim.blocked = unique([...victim.blocked, ...action.block]);
  victim.penalty = Math.max(victim.penalty, action.penalty);
  victim.ongoing = Math.max(victim.ongoing, action.ongoing);
  if (action.block.length) tell(`${name}: ${t("action_block", { names: listed(action.block.map(called)) })}.`);
  if (action.penalty) tell(`${name}: ${penaltyLine(victim.penalty)}.`);
  if (action.ongoing) tell(`${name}: ${t("action_ongoing", { n: victim.ongoing })}.`);
  const dealt = landing.damage + markThings(victim, action, landing.said);
  const damage = Math.max(0, dealt - prevented);
  if (prevented && dealt) tell(`${name}: ${t("prevent_damage", { n: dealt - damage })}.`);
  changeTrack(victim, "health", -damage);
  changeTrack(victim, "magic", -landing.drain);
  return damage > 0 || landing.drain > 0;
}

/** Returns the damage that is done for want of an empty hex, or of an item. */
function markThings(victim: Member, action: Action, said: Said): number {
  const name = nameFor(victim.who);
  const isStirred = !action.stir || stir(victim, action.stir);
  if (action.calm) calm(victim, action.calm);
  const isAfflicted = !action.afflict || afflict(victim, action.afflict);
  const forWantOfRoom = Number(!isStirred) + Number(!isAfflicted);
  if (forWantOfRoom) tell(t("log_no_room", { name }));
  const lacksItem = action.dots > 0 && !batter(victim, action.dots, said[victim.id]);
  if (lacksItem) tell(t("log_no_item", { name }));
  return forWantOfRoom + Number(lacksItem);
}

export function penaltyLine(n: number): string {
  return FIGHTS.gmPays ? t("action_penalty_faced", { n, side: FIGHT_DICE.sides[1] }) : t("action_penalty", { n });
}
