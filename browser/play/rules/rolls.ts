// A character's roll of a Facet, or their spell: its dice, and what it comes to.

import { best, present, unique } from "../../shared/lists";
import type { Faces, FacetDice, Twist } from "../dice/dice";
import { type Due, dueOf, type Spares } from "../dice/due";
import { skillDice } from "../dice/listed";
import type { Occasion } from "../game/data";
import { FIGHTS, HAS, RULES } from "../game/game";
import { t } from "../game/words";
import { changeTrack, toggleKeyWord } from "./changes";
import { isMarked, powersOf, today } from "./character";
import { type AtWork, amountOf, atWork, counted, covers, type Situation, timesOver, total, useUp } from "./effects";
import { type Cue, offersAt, startsItself } from "./offers";
import { react } from "./powers";
import { encounterOf, type Member, stageOf, type Table } from "./table";
import { unheard } from "./telling";

const MOST_REROLLS = 5;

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
  /** Without these, as in an older save, the faces stand however many are due. */
  spares?: Spares;
  /** The dice that have been picked to be rolled again. */
  picked?: number[];
  rerolled: number;
  /** The element that a Yang die is set to, or empty for none. Unless it is said, one that has been paid for. */
  attuned?: string;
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

export function isBlocked(table: Table, member: Member, facet: string, agreed: string[], goal: string): boolean {
  const frees = counted(atWork(table, { occasions: ["contribute"], members: [member], goal }), agreed)
    .filter(({ effect }) => effect.gain === "unblock")
    .flatMap(({ effect }) => effect.amount as string[]);
  return member.blocked.includes(facet) && !frees.includes(facet) && !frees.includes("all");
}

function usualFacet(table: Table, member: Member, goal: string, agreed: string[]): string {
  const { facets } = today(member.who);
  const open = RULES.facets.names.filter((facet) => !isBlocked(table, member, facet, agreed, goal));
  const forGoal = open.filter((facet) => canAdvanceWith(table, goal, facet));
  return best(forGoal.length ? forGoal : open, (facet) => facets[facet]) ?? NO_FACET;
}

function usualSkill(table: Table, member: Member): string {
  if (!HAS.skills || !table.fight) return NO_SKILL;
  if (table.fight.round) return ANY_SKILL;
  return today(member.who).skills.find((id) => id === FIGHTS.opening?.skill) ?? NO_SKILL;
}

/** An extra action that comes of contributing must contribute too. */
export function mustContribute(table: Table, member: Member): boolean {
  const comesOfContributing = (owner: Member) =>
    powersOf(owner.who)
      .flatMap((power) => power.effects)
      .some(
        (effect) => effect.gain === "extra_actions" && effect.when === "contribute" && covers(owner, effect, member),
      );
  return Boolean(member.hasActed) && table.party.some(comesOfContributing);
}

function occasionsOf(table: Table, member: Member, facet: string, intent: Intent): Occasion[] {
  if (!table.fight) return facet === SPELL ? ["spell"] : ["opening", "contribute", "advance"];
  if (!table.fight.round) return ["opening"];
  const mayAdvance = canAdvanceWith(table, intent.goal, facet) && !mustContribute(table, member);
  const advancing = mayAdvance && (FIGHTS.banksSurplus || intent.declaresAdvance);
  // Where every roll is banked, one that could advance does both.
  const contributing = !advancing || FIGHTS.banksSurplus;
  return [
    ...(contributing ? ["contribute" as const] : []),
    ...(advancing ? ["advance" as const] : []),
    ...(facet === SPELL ? ["spell" as const] : []),
  ];
}

/** The table as it will be, once the powers that start themselves before this roll have done so. */
function afterReacting(table: Table, cue: Cue): Table {
  if (!table.fight || !offersAt(table, cue).some((offer) => startsItself(offer, cue))) return table;
  const copy: Table = JSON.parse(JSON.stringify(table));
  const members = copy.party.filter(({ id }) => cue.members.some((member) => member.id === id));
  unheard(() => react(copy, { ...cue, members }));
  return copy;
}

/** A line for each effect that adds to a roll's points, or takes from them. */
function pointLines(table: Table, effects: AtWork[], dice: FacetDice): string[] {
  const unit = dice.sides.length > 1 ? "points" : "successes";
  return effects.flatMap((one) => {
    const [direction, what] = one.effect.gain.split("_");
    const n = what === "successes" ? amountOf(table, one) : 0;
    return n ? [`${one.power.name}: ${t(`${direction}_${unit}`, { n })}.`] : [];
  });
}

export type Reckoning = ReturnType<typeof reckon>;

export function reckon(table: Table, member: Member, roll: Roll, intent: Intent, dice: FacetDice) {
  const { fight } = table;
  const { goal } = intent;
  const opening = fight && !fight.round ? FIGHTS.opening?.facet : undefined;
  const facet = opening ?? roll.facet ?? usualFacet(table, member, goal, roll.agreed);
  const isSpell = facet === SPELL;
  const skill = isSpell ? NO_SKILL : (roll.skill ?? usualSkill(table, member));
  const occasions = occasionsOf(table, member, facet, intent);
  const cue: Cue = { moments: isSpell ? ["spell"] : occasions, members: [member], facet, skill, goal };
  const then = afterReacting(table, cue);
  const roller = then.party.find(({ id }) => id === member.id) ?? member;
  const situation = { occasions, members: [roller], facet, skill, goal };
  return { facet, skill, isSpell, cue, ...score(then, roller, roll, situation, dice) };
}

function score(table: Table, member: Member, roll: Roll, situation: Situation, dice: FacetDice) {
  const { fight } = table;
  const now = today(member.who);
  const isSpell = situation.facet === SPELL;
  const fitting = atWork(table, situation);
  const bearsOnIt = ({ effect }: AtWork) => {
    if (effect.gain === "lower_difficulty") return effect.countsAt.includes("advance");
    return !isSpell || effect.gain === "cheaper_spell";
  };
  const offered = fitting.filter(bearsOnIt);
  const effects = counted(offered, roll.agreed);
  const gained = (gain: string, cost = 0) => total(table, effects, gain, cost);

  const key = !isSpell && now.key.includes(roll.keyWord) && !isMarked(member.who, roll.keyWord);
  const facesOthers = dice.sides.length > 1;
  const fromFacet = Math.max(0, now.facets[situation.facet ?? ""] ?? 0);
  const fromSkill = situation.skill === NO_SKILL ? 0 : skillDice(dice, now.season);
  const due = fromFacet + fromSkill + gained("extra_dice");
  // Where a roll faces other dice, a penalty adds to those instead.
  const fewer = gained("fewer_dice") + (facesOthers ? 0 : member.penalty);
  const facing = (fight ? stageOf(table, fight).challenge : 1) + member.penalty;
  const uncapped = [
    Math.max(Math.min(due + roll.moreDice, 1), due + roll.moreDice - fewer, 0),
    Math.max(0, facing + roll.moreFacing),
  ];
  const counts = dice.counts(uncapped[0], uncapped[1], key);

  const lowerFaces = effects
    .filter((one) => one.effect.gain === "success_on" && timesOver(table, one))
    .map(({ effect }) => Number(effect.amount));
  const attuning = effects.filter((one) => one.effect.gain === "attuned" && counts[0] && timesOver(table, one));
  const settable = dice.elementsLeft ? unique(attuning.map(({ effect }) => String(effect.amount))) : [];
  const wanted = roll.attuned ?? attuning.find(({ working }) => working)?.effect.amount;
  const stage = fight && stageOf(table, fight);
  const twist: Twist = {
    key,
    successOn: lowerFaces.length ? Math.min(...lowerFaces) : 0,
    attuned: settable.find((element) => element === wanted),
    weakTo: stage?.weak_to,
    resists: stage?.resists,
  };
  const exploding = gained("exploding") > 0 && !facesOthers && !dice.throwWhole;
  const thrown: Due = { dice, counts: twist.attuned ? counts.with(0, counts[0] - 1) : counts, exploding };
  const { faces, miscount } = dueOf(isSpell ? null : roll.faces, roll.spares, thrown);
  const outcome = faces && dice.score(faces, twist);
  const left = (faces && dice.elementsLeft?.(faces, twist)) ?? [];
  const afterRolling = effects.map((one) => ({ ...one, left }));
  const bonus = total(table, afterRolling, "extra_successes") - total(table, afterRolling, "fewer_successes");
  const safeEdges = Math.min(gained("safe_edges"), outcome?.edges ?? 0);
  const edges = (outcome?.edges ?? 0) - safeEdges;
  const edgesTaken = Math.min(roll.edgesTaken, edges);
  const fromDice = outcome ? Math.max(0, outcome.successes + safeEdges + bonus) + edgesTaken : 0;
  const successes = Math.max(0, fromDice + (roll.added?.[0] ?? 0));
  const difficulty = fight ? stageOf(table, fight).difficulty[situation.goal ?? ""] : 0;
  return {
    offered,
    /** What was waiting for an action such as this is spent on it, even where a spell has no use for it. */
    spent: counted(fitting, roll.agreed),
    counts,
    /** For each side, the dice that its limit has cut off. */
    excess: uncapped.map((count) => Math.max(0, count - dice.most)),
    twist,
    /** The dice that are rolled, of which one that is set is not. */
    thrown,
    /** The elements that a die could be set to. */
    settable,
    left,
    faces,
    miscount,
    bonus,
    edges,
    successes,
    /** What stands between the dice's own score and `successes`. */
    adjustments: present([
      safeEdges && `${t("safe_edges", { n: safeEdges })}.`,
      ...pointLines(table, afterRolling, dice),
      edgesTaken && `${t("edges_taken")}: ${signed(edgesTaken)}.`,
      roll.added?.[0] && `${t("step_by_hand")}: ${signed(roll.added[0])}.`,
    ]),
    rerollsLeft: dice.throwWhole ? 0 : Math.min(gained("reroll"), MOST_REROLLS) - roll.rerolled,
    isEntered: outcome !== null || roll.added !== null,
    gmPoints: isSpell ? 0 : Math.max(0, (outcome?.gmPoints ?? 0) + (roll.added?.[1] ?? 0)),
    magicCost: isSpell ? Math.max(0, successes - gained("cheaper_spell", successes)) : 0,
    difficulty: fight ? Math.max(1, difficulty - total(table, afterRolling, "lower_difficulty")) : 0,
  };
}

export function signed(number: number): string {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** Marks the Key word, pays for the spell, and uses up what was waiting for this roll. */
export function payForRoll(member: Member, roll: Roll, result: Reckoning, triedToAdvance: boolean): void {
  if (result.twist.key) toggleKeyWord(member, roll.keyWord);
  member.magicSpent += result.magicCost;
  changeTrack(member, "magic", -result.magicCost);
  useUp(result.spent.filter(({ effect }) => triedToAdvance || effect.gain !== "lower_difficulty"));
}
