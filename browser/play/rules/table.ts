// All that is in play. The tracker has one Table, and each character sheet a Table with one member.

import type { Action, Character, Encounter, Moment, Stage } from "../game/data";
import { FIGHTS, GAME } from "../game/game";
import { stands } from "./character";

/** An effect that a use has set to work: to the end of round `until`, or if that is null, for one action. */
export interface Working {
  power: string;
  effect: number;
  until: number | null;
  /** Of the emotion, before the use was paid for. */
  step: number;
  /** Those that fitted its `next_to` then. */
  neighbours?: number;
  /** Of the resonance roll that it was used in. */
  triad?: number[];
  ally: number | null;
}

export interface Member {
  id: number;
  who: Character;
  /** The sheet in this browser that it is a copy of, with its `belongings` then; or a ready-made character's id. */
  from: { sheet?: string; belongings?: string; readyMade?: string };
  /** Those left in this round. */
  actions: number;
  /** Extra ones that were gained outside the players' turn, for their next. */
  actionsSaved?: number;
  /** In this round, so that any further action is an extra one. */
  hasActed?: boolean;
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

/** One action of the GM's. `target` is a member's id, and `agreed` has the keys of the effects that the table says apply. */
export interface Blow {
  action: Action;
  target: number;
  agreed: string[];
}

/** Something that is yet to be done in a fight. `after` is how many of the GM's turns have just been taken. */
export type Task =
  | { does: "offer"; moments: Moment[]; who: number; facet?: string; left?: string[] }
  | { does: "decide"; blow: Blow }
  | { does: "suffer"; who: number }
  | { does: "endTurn" }
  | { does: "nextTurn"; after: number };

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
  /** While it has any tasks, the fight is waiting for an answer to the first. */
  agenda?: Task[];
  /** Those who were down after the last move. */
  down?: number[];
  /** Whether anyone has gone down in it. A fight from an older save does not know until someone does. */
  hasHadFall?: boolean;
  /** The day on which it began, such as 2031-04-09. */
  date?: string;
}

/** `scene` is -1 for the introduction. `checks` counts each member's rolls in this scene. */
export interface Journey {
  adventure: string;
  scene: number;
  checks: Record<number, number>;
  isLost: boolean;
  /** The fight that lost it was lost to the clock. */
  isOutOfTime?: boolean;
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

/** What a character has in the flower and beside it, as a text to compare. */
export function belongingsOf({ who }: Member): string {
  return JSON.stringify([who.flower, who.loose, who.items]);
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

export function isDecided(table: Table, fight: Fight): boolean {
  return Boolean(reachedGoal(fight)) || fight.isOutOfTime || !standing(table).length;
}

/** The last to fall may yet get up again, so a fight is not over while a reaction is waited for. */
export function isOver(table: Table, fight: Fight): boolean {
  return isDecided(table, fight) && !fight.agenda?.length;
}

/** The element of each Yang die that is left, while the players may react to a roll. */
export function diceLeft({ fight }: Table): string[] {
  const task = fight?.agenda?.[0];
  return (task?.does === "offer" && task.left) || [];
}

export function attackedBy(table: Table, { action, target }: Blow): Member[] {
  return table.party.filter(({ id }) => action.target === "all" || id === target);
}
