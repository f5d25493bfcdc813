// The start and end of a fight, and of its rounds.

import { FIGHTS } from "../game/game";
import { t } from "../game/words";
import { changeTrack, standUp } from "./changes";
import { nameFor, stands } from "./character";
import { setToWork } from "./effects";
import { happen, react } from "./powers";
import { leaveEncounter } from "./resting";
import { encounterOf, type Fight, isOver, type Member, reachedGoal, stageOf, type Table } from "./table";
import { tell } from "./telling";

export function startFight(table: Table, encounter: string): void {
  table.party.forEach(leaveEncounter);
  const before: Member[] = JSON.parse(JSON.stringify(table.party));
  const pools = { pool: 0, challenge: 0, progress: {}, taken: {}, turnsLost: 0 };
  table.fight = { encounter, round: FIGHTS.opening ? 0 : 1, gmTurn: 0, isOutOfTime: false, before, ...pools };
  tell(t("log_begins", { name: encounterOf(table.fight).name }));
}

/** Each is as they came to it. Whoever has joined since stays as they are. */
export function restartFight(table: Table, fight: Fight): void {
  table.party = table.party.map((member) => fight.before.find(({ id }) => id === member.id) ?? member);
  startFight(table, fight.encounter);
}

export function leaveFight(table: Table, fight: Fight): void {
  tell(t("log_ends", { name: encounterOf(fight).name }));
  for (const member of table.party) {
    leaveEncounter(member);
    if (reachedGoal(fight)) standUp(member, 1);
  }
  table.fight = null;
}

export function endPlayersTurn(table: Table, fight: Fight, goal: string): void {
  tell(t(fight.round ? "log_turn_ends" : "log_opening_ends"));
  if (!fight.round) {
    startRound(table, fight, goal);
    return;
  }
  fight.gmTurn = 1;
  for (const member of table.party) Object.assign(member, { blocked: [], penalty: 0 });
  for (const member of table.party.filter((one) => one.ongoing)) {
    tell(t("log_suffers", { name: nameFor(member.who), n: member.ongoing }));
    changeTrack(member, "health", -member.ongoing);
    react(table, stands(member.who) ? "hurt" : "down", member, goal);
  }
  findNextTurn(table, fight, goal);
}

/** Passes over the turns that the GM has lost, and after the last starts a new round. */
export function findNextTurn(table: Table, fight: Fight, goal: string): void {
  if (isOver(table, fight)) return;
  const { turns } = stageOf(table, fight);
  for (; fight.turnsLost && fight.gmTurn <= turns; fight.gmTurn += 1) {
    fight.turnsLost -= 1;
    tell(t("log_turn_lost"));
  }
  if (fight.gmTurn <= turns) return;
  if (fight.round === encounterOf(fight).rounds) fight.isOutOfTime = true;
  else startRound(table, fight, goal);
}

function startRound(table: Table, fight: Fight, goal: string): void {
  fight.round += 1;
  fight.gmTurn = 0;
  tell(t("log_round", { n: fight.round }));
  for (const member of table.party) {
    const working = member.working.filter(({ until }) => until === null || until >= fight.round);
    Object.assign(member, { actions: 1, usedThisRound: {}, working });
  }
  // A gain such as an extra action comes again in each round that it lasts.
  for (const one of table.party.flatMap(setToWork)) {
    if (!one.effect.countsAt.length) happen(table, one, goal);
  }
}
