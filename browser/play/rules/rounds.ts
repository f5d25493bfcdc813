// The start and end of a fight, and of its rounds.

import { dateToday } from "../../shared/dates";
import { FIGHTS } from "../game/game";
import { t } from "../game/words";
import { plan } from "./agenda";
import { changeTrack, standUp } from "./changes";
import { nameFor, stands } from "./character";
import { setToWork } from "./effects";
import { happen } from "./powers";
import { leaveEncounter } from "./resting";
import { encounterOf, type Fight, isDecided, type Member, stageOf, standing, type Table, type Task } from "./table";
import { tell } from "./telling";

export function startFight(table: Table, encounter: string): void {
  table.party.forEach(leaveEncounter);
  if (!standing(table).length) for (const member of table.party) standUp(member, 1);
  const before: Member[] = JSON.parse(JSON.stringify(table.party));
  const pools = { pool: 0, challenge: 0, progress: {}, taken: {}, turnsLost: 0 };
  table.fight = { encounter, round: FIGHTS.opening ? 0 : 1, gmTurn: 0, isOutOfTime: false, before, ...pools };
  Object.assign(table.fight, { hasHadFall: false, date: dateToday() });
  table.fight.down = table.party.filter(({ who }) => !stands(who)).map(({ id }) => id);
  tell(t("log_begins", { name: encounterOf(table.fight).name }));
}

/** Each is as they came to it. Whoever has joined since stays as they are. */
export function restartFight(table: Table, fight: Fight): void {
  table.party = table.party.map((member) => fight.before.find(({ id }) => id === member.id) ?? member);
  startFight(table, fight.encounter);
}

/** Down is not dead: however it has ended, they get up. */
export function leaveFight(table: Table, fight: Fight): void {
  tell(t("log_ends", { name: encounterOf(fight).name }));
  for (const member of table.party) {
    leaveEncounter(member);
    standUp(member, 1);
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
  for (const member of table.party) {
    // Whoever is down could not take the extra actions that they had, and keeps them.
    if (!stands(member.who)) member.actionsSaved = Math.max(0, member.actions - (member.hasActed ? 0 : 1));
    Object.assign(member, { blocked: [], penalty: 0 });
  }
  const suffering = table.party.map(({ id }): Task => ({ does: "suffer", who: id }));
  plan(fight, ...suffering, { does: "nextTurn", after: 0 });
}

/** Ongoing damage, which nothing prevents. */
export function suffer(table: Table, fight: Fight, id: number): void {
  const member = table.party.find((one) => one.id === id);
  if (!member?.ongoing) return;
  tell(t("log_suffers", { name: nameFor(member.who), n: member.ongoing }));
  changeTrack(member, "health", -member.ongoing);
  if (stands(member.who)) plan(fight, { does: "offer", moments: ["hurt"], who: id });
}

/** Passes over the turns that the GM has lost, and after the last starts a new round. */
export function findNextTurn(table: Table, fight: Fight, goal: string): void {
  if (isDecided(table, fight)) return;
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
    const actions = 1 + (member.actionsSaved ?? 0);
    Object.assign(member, { actions, actionsSaved: 0, hasActed: false, usedThisRound: {}, working });
  }
  // A gain such as an extra action comes again in each round that it lasts.
  for (const one of table.party.flatMap(setToWork)) {
    if (!one.effect.countsAt.length) happen(table, one, goal);
  }
}
