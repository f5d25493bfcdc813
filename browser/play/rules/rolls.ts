// A character's roll of a Facet, or their spell: its dice, and what it comes to.

import { best } from "../../shared/lists";
import type { Faces, FacetDice } from "../dice/dice";
import { skillDice } from "../dice/listed";
import type { Occasion } from "../game/data";
import { FIGHTS, HAS, RULES } from "../game/game";
import { changeTrack, toggleKeyWord } from "./changes";
import { isMarked, today } from "./character";
import { atWork, counted, type Situation, total, useUp } from "./effects";
import { encounterOf, type Member, stageOf, type Table } from "./table";

export const SPELL = "spell:";
export const NO_FACET = "none:";
export const ANY_SKILL = "any:";
export const NO_SKILL = "none:";

/** What has been entered so far. A null leaves that choice to the usual. */
export interface Roll {
  facet: string | null;
  skill: string | null;
  keyWord: string;
  moreDice: number;
  moreFacing: number;
  agreed: string[];
  typed: string[];
  faces: Faces | null;
  rerolled: number;
  edgesTaken: number;
  /** What is added by hand to the dice's successes, and to the GM's points. Without dice, it is all there is. */
  added: [number, number] | null;
}

export const NO_ROLL: Roll = {
  facet: null,
  skill: null,
  keyWord: "",
  moreDice: 0,
  moreFacing: 0,
  agreed: [],
  typed: [],
  faces: null,
  rerolled: 0,
  edgesTaken: 0,
  added: null,
};

/** Where surplus is lost, an advance is declared before the roll. */
export interface Intent {
  goal: string;
  declaresAdvance: boolean;
}

function facetsFor(table: Table, goal: string): string[] {
  return (table.fight && encounterOf(table.fight).goals.find(({ name }) => name === goal)?.facets) || [];
}

/** A spell, or a Skill alone, has no Facet. */
export function canAdvanceWith(table: Table, goal: string, facet: string): boolean {
  return !facetsFor(table, goal).length || facetsFor(table, goal).includes(facet);
}

export function isBlocked(table: Table, member: Member, facet: string, agreed: string[]): boolean {
  const frees = counted(atWork(table, { occasions: ["contribute"], members: [member] }), agreed)
    .filter(({ effect }) => effect.gain === "unblock")
    .flatMap(({ effect }) => effect.amount as string[]);
  return member.blocked.includes(facet) && !frees.includes(facet) && !frees.includes("all");
}

function usualFacet(table: Table, member: Member, goal: string, agreed: string[]): string {
  const { facets } = today(member.who);
  const open = RULES.facets.names.filter((facet) => !isBlocked(table, member, facet, agreed));
  const forGoal = open.filter((facet) => canAdvanceWith(table, goal, facet));
  return best(forGoal.length ? forGoal : open, (facet) => facets[facet]) ?? NO_FACET;
}

function usualSkill(table: Table, member: Member): string {
  if (!HAS.skills || !table.fight) return NO_SKILL;
  if (table.fight.round) return ANY_SKILL;
  return today(member.who).skills.find((id) => id === FIGHTS.opening?.skill) ?? NO_SKILL;
}

function occasionsOf(table: Table, facet: string, intent: Intent): Occasion[] {
  if (!table.fight) return facet === SPELL ? ["spell"] : ["opening", "contribute", "advance"];
  if (!table.fight.round) return ["opening"];
  const advancing = canAdvanceWith(table, intent.goal, facet) && (FIGHTS.banksSurplus || intent.declaresAdvance);
  // Where every roll is banked, one that could advance does both.
  const contributing = !advancing || FIGHTS.banksSurplus;
  return [
    ...(contributing ? ["contribute" as const] : []),
    ...(advancing ? ["advance" as const] : []),
    ...(facet === SPELL ? ["spell" as const] : []),
  ];
}

export type Reckoning = ReturnType<typeof reckon>;

export function reckon(table: Table, member: Member, roll: Roll, intent: Intent, dice: FacetDice) {
  const { fight } = table;
  const now = today(member.who);
  const opening = fight && !fight.round ? FIGHTS.opening?.facet : undefined;
  const facet = opening ?? roll.facet ?? usualFacet(table, member, intent.goal, roll.agreed);
  const isSpell = facet === SPELL;
  const skill = isSpell ? NO_SKILL : (roll.skill ?? usualSkill(table, member));
  const situation: Situation = {
    occasions: occasionsOf(table, facet, intent),
    members: [member],
    facet,
    skill,
    goal: intent.goal,
  };
  const suitsASpell = (gain: string) => gain === "cheaper_spell" || gain === "lower_difficulty";
  const offered = atWork(table, situation).filter(({ effect }) => !isSpell || suitsASpell(effect.gain));
  const effects = counted(offered, roll.agreed);
  const gained = (gain: string, cost = 0) => total(table, effects, gain, cost);

  const key = !isSpell && now.key.includes(roll.keyWord) && !isMarked(member.who, roll.keyWord);
  const facesOthers = dice.sides.length > 1;
  const due = Math.max(
    0,
    Math.max(0, now.facets[facet] ?? 0) +
      (skill === NO_SKILL ? 0 : skillDice(dice, now.season)) +
      gained("extra_dice") +
      roll.moreDice,
  );
  // Where a roll faces other dice, a penalty adds to those instead.
  const fewer = gained("fewer_dice") + (facesOthers ? 0 : member.penalty);
  const facing = Math.max(0, (fight ? stageOf(table, fight).challenge : 1) + member.penalty + roll.moreFacing);
  const counts = dice.counts(Math.max(Math.min(due, 1), due - fewer), facing, key);

  const lowerFaces = effects
    .filter(({ effect }) => effect.gain === "success_on")
    .map(({ effect }) => Number(effect.amount));
  const twist = { key, successOn: lowerFaces.length ? Math.min(...lowerFaces) : 0 };
  const outcome = roll.faces && !isSpell ? dice.score(roll.faces, twist) : null;
  const bonus = gained("extra_successes") - gained("fewer_successes");
  const safeEdges = Math.min(gained("safe_edges"), outcome?.edges ?? 0);
  const edges = (outcome?.edges ?? 0) - safeEdges;
  const fromDice = outcome ? Math.max(0, outcome.successes + safeEdges + bonus) + Math.min(roll.edgesTaken, edges) : 0;
  const successes = Math.max(0, fromDice + (roll.added?.[0] ?? 0));
  return {
    facet,
    skill,
    isSpell,
    situation,
    offered,
    effects,
    counts,
    twist,
    bonus,
    edges,
    successes,
    exploding: gained("exploding") > 0,
    rerollsLeft: dice.throwWhole ? 0 : gained("reroll") - roll.rerolled,
    isEntered: outcome !== null || roll.added !== null,
    gmPoints: isSpell ? 0 : Math.max(0, (outcome?.gmPoints ?? 0) + (roll.added?.[1] ?? 0)),
    magicCost: isSpell ? Math.max(0, successes - gained("cheaper_spell", successes)) : 0,
    difficulty: fight ? Math.max(1, stageOf(table, fight).difficulty[intent.goal] - gained("lower_difficulty")) : 0,
  };
}

/** Marks the Key word, pays for the spell, and uses up what was waiting for this roll. */
export function payForRoll(member: Member, roll: Roll, result: Reckoning, advanced: boolean): void {
  if (result.twist.key) toggleKeyWord(member, roll.keyWord);
  member.magicSpent += result.magicCost;
  changeTrack(member, "magic", -result.magicCost);
  useUp(result.effects.filter(({ effect }) => advanced || effect.gain !== "lower_difficulty"));
}
