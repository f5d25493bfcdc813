// One action of the GM's, as in builder/sim/steps/gm.py.

import { unique } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import { FIGHT_DICE } from "../dice/listed";
import type { Action } from "../game/data";
import { FIGHTS } from "../game/game";
import { called, listed, t } from "../game/words";
import { changePool, changeTrack } from "./changes";
import { nameFor, stands } from "./character";
import { atWork, counted, type Situation, total, useUp } from "./effects";
import { atStep, holding, place, replaceHex, strongest } from "./flower";
import { react } from "./powers";
import { findNextTurn } from "./rounds";
import { type Fight, type Member, standing, type Table } from "./table";
import { tell } from "./telling";

/** `agreed` has the keys of the effects that the table has said apply. */
export interface Blow {
  action: Action;
  target: Member;
  goal: string;
  agreed: string[];
}

export function usesLeftOf(fight: Fight, action: Action): number | null {
  return action.uses ? Math.max(0, action.uses - (fight.taken[action.namesake] ?? 0)) : null;
}

export function whyNotTaken(fight: Fight, action: Action): string | null {
  if (usesLeftOf(fight, action) === 0) return t("no_uses_left");
  return FIGHTS.gmPays && fight.challenge < action.cost ? t("not_enough", { what: t("challenge_pool") }) : null;
}

function attack(members: Member[], goal: string): Situation {
  return { occasions: ["attacked"], members, goal };
}

function victimsOf(table: Table, { action, target }: Blow): Member[] {
  return action.target === "all" ? standing(table) : [target];
}

export function defenceCost(table: Table, blow: Blow): number {
  const guards = counted(atWork(table, attack(victimsOf(table, blow), blow.goal)), blow.agreed);
  return Math.max(0, blow.action.cost - total(table, guards, "cheaper_defence", blow.action.cost));
}

export function takeAction(table: Table, fight: Fight, blow: Blow, isDefended: boolean): void {
  const { action, goal } = blow;
  const victims = victimsOf(table, blow);
  const names = action.target === "all" ? t("everyone") : nameFor(blow.target.who);
  tell(t(isDefended ? "log_defends" : "log_hits", { what: action.name, names }));
  fight.taken[action.namesake] = (fight.taken[action.namesake] ?? 0) + 1;
  if (FIGHTS.gmPays) changePool(fight, "challenge", -action.cost);
  for (const victim of victims) react(table, "attacked", victim, goal);
  const guards = atWork(table, attack(victims, goal));
  changePool(fight, "pool", isDefended ? -defenceCost(table, blow) : -action.sap);
  if (!isDefended) {
    if (action.text) tell(action.text);
    for (const victim of victims) hit(table, victim, blow);
  }
  const steppedIn = atWork(table, { occasions: ["aimed"], members: table.party }).filter(
    ({ owner }) => owner.id === blow.target.id,
  );
  useUp([...guards, ...(action.target === "all" ? [] : steppedIn)]);
  fight.gmTurn += 1;
  findNextTurn(table, fight, goal);
}

export function passTurn(table: Table, fight: Fight, goal: string): void {
  tell(t("log_passes", { name: t("gm") }));
  fight.gmTurn += 1;
  findNextTurn(table, fight, goal);
}

function hit(table: Table, victim: Member, { action, goal, agreed }: Blow): void {
  const name = nameFor(victim.who);
  const guards = counted(atWork(table, attack([victim], goal)), agreed);
  const prevented = total(table, guards, "prevent_damage");
  victim.blocked = unique([...victim.blocked, ...action.block]);
  victim.penalty = Math.max(victim.penalty, action.penalty);
  victim.ongoing = Math.max(victim.ongoing, action.ongoing);
  if (action.block.length) tell(`${name}: ${t("action_block", { names: listed(action.block.map(called)) })}.`);
  if (action.penalty) tell(`${name}: ${penaltyLine(victim.penalty)}.`);
  if (action.ongoing) tell(`${name}: ${t("action_ongoing", { n: victim.ongoing })}.`);
  const foundRoom = [!action.stir || stir(victim, action.stir), !action.afflict || afflict(victim, action.afflict)];
  const forWantOfRoom = foundRoom.filter((found) => !found).length;
  if (forWantOfRoom) tell(t("log_no_room", { name }));
  const damage = Math.max(0, action.damage + forWantOfRoom - prevented);
  if (prevented && action.damage) tell(`${name}: ${t("prevent_damage", { n: Math.min(prevented, action.damage) })}.`);
  changeTrack(victim, "health", -damage);
  changeTrack(victim, "magic", -action.drain);
  if (!stands(victim.who)) react(table, "down", victim, goal);
  else if (damage || action.drain) react(table, "hurt", victim, goal);
}

export function penaltyLine(n: number): string {
  return FIGHTS.gmPays ? t("action_penalty_faced", { n, side: FIGHT_DICE.sides[1] }) : t("action_penalty", { n });
}

function stir({ who }: Member, id: string): boolean {
  const felt = strongest(who, `emotions/${id}`);
  const hex = felt ? atStep(felt, Math.min(felt.step + 1, felt.steps.length)) : holding("emotion", id);
  if (felt) replaceHex(who, felt, hex);
  else if (!place(who, hex)) return false;
  tell(capitalised(t("log_feels", { name: nameFor(who), what: hex.name })));
  return true;
}

function afflict({ who }: Member, id: string): boolean {
  const hex = holding("affliction", id);
  if (!place(who, hex)) return false;
  tell(t("log_afflicted", { name: nameFor(who), what: hex.name }));
  return true;
}
