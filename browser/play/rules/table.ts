// All that is in play. The tracker has one Table, and each character sheet a Table with one member.

import type { Character, Encounter, Stage } from "../game/data";
import { FIGHTS, GAME } from "../game/game";
import { stands } from "./character";

/** An effect that a use has set to work: to the end of round `until`, or if that is null, for one action. */
export interface Working {
  power: string;
  effect: number;
  until: number | null;
  /** Of the emotion, before the use was paid for. */
  step: number;
  ally: number | null;
}

export interface Member {
  id: number;
  who: Character;
  /** The sheet in this browser that it is a copy of, or the id of a ready-made character. */
  from: { sheet?: string; readyMade?: string };
  /** Those left in this round. */
  actions: number;
  blocked: string[];
  penalty: number;
  ongoing: number;
  magicSpent: number;
  /** By the power's address. */
  used: Record<string, number>;
  usedThisRound: Record<string, number>;
  /** On items that are in no hex. */
  dots: Record<string, number>;
  working: Working[];
}

export interface Fight {
  encounter: string;
  /** 0 during the opening. */
  round: number;
  /** Which of the GM's turns it is, or 0 while the players act. */
  gmTurn: number;
  turnsLost: number;
  pool: number;
  challenge: number;
  progress: Record<string, number>;
  /** How often the GM has taken each action. */
  taken: Record<number, number>;
  isOutOfTime: boolean;
  /** The party as it came to the fight. */
  before: Member[];
}

/** `scene` is -1 for the introduction. `checks` counts each member's rolls in this scene. */
export interface Journey {
  adventure: string;
  scene: number;
  checks: Record<number, number>;
  isLost: boolean;
}

export interface Table {
  party: Member[];
  fight: Fight | null;
  journey: Journey | null;
}

export function newMember(id: number, who: Character, from: Member["from"] = {}): Member {
  const fresh = { actions: 1, blocked: [], penalty: 0, ongoing: 0, magicSpent: 0, working: [] };
  return { id, who, from, used: {}, usedThisRound: {}, dots: {}, ...fresh };
}

export function standing(table: Table): Member[] {
  return table.party.filter((member) => stands(member.who));
}

export function findEncounter(id: string | undefined): Encounter | undefined {
  return GAME.encounters.find((encounter) => encounter.id === id);
}

/** A fight whose encounter has left the game is never played on. */
export function encounterOf(fight: Fight): Encounter {
  return findEncounter(fight.encounter) as Encounter;
}

export function mostProgress(fight: Fight): number {
  return Math.max(0, ...Object.values(fight.progress));
}

/** The numbers that hold now, for a party of this size. */
export function stageOf(table: Table, fight: Fight): Stage {
  const encounter = encounterOf(fight);
  const stages = encounter.stagesBySize[table.party.length] ?? encounter.stages;
  return stages.findLast((stage) => stage.after <= Math.min(mostProgress(fight), FIGHTS.advances - 1)) ?? stages[0];
}

export function reachedGoal(fight: Fight): string | undefined {
  return Object.keys(fight.progress).find((goal) => fight.progress[goal] >= FIGHTS.advances);
}

export function isOver(table: Table, fight: Fight): boolean {
  return Boolean(reachedGoal(fight)) || fight.isOutOfTime || !standing(table).length;
}
