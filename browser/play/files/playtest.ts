// A finished fight, as an entry for playtests.yaml.

import { dateToday } from "../../shared/dates";
import { present, sum, unique } from "../../shared/lists";
import { asName } from "../../shared/text";
import type { Named } from "../game/data";
import { GAME, RULES } from "../game/game";
import { today } from "../rules/character";
import { encounterOf, type Fight, type Member, reachedGoal, type Table } from "../rules/table";
import { YAML } from "./yaml";

const FULL = RULES.health + RULES.magic;

/** A name where that is unambiguous, and otherwise the id. */
function wordFor(entry: Named, among: Named[]): string {
  return among.filter(({ name }) => asName(name) === asName(entry.name)).length === 1 ? entry.name : entry.id;
}

function pointsOf({ who }: Pick<Member, "who">): number {
  return (RULES.health && who.health) + (RULES.magic && who.magic);
}

/** The game's own characters, if each member is a different one of them. Only those can be named in its files. */
function readyMadeIn(party: Member[]) {
  const found = party.map(({ from }) =>
    GAME.characters.find(({ id, sheet }) => id === from.readyMade || sheet === from.sheet),
  );
  const different = unique(present(found));
  return different.length === party.length ? different : null;
}

/** That which all are in. Nothing is known of someone whose sheet is on paper. */
function seasonOf(party: Member[]): number | undefined {
  const seasons = unique(party.map(({ who, from }) => (from.sheet || from.readyMade ? today(who).season : undefined)));
  return RULES.hasSeasons && seasons.length === 1 ? seasons[0] : undefined;
}

/** Whether this fight's toll can be held against the simulator's, which starts from a rested party that stays whole. */
export function isComparable({ party }: Table, fight: Fight): boolean {
  const readyMade = readyMadeIn(party);
  return (
    party.length === fight.before.length &&
    party.every(({ id }, at) => {
      const before = fight.before.find((one) => one.id === id);
      return before && pointsOf(before) === (readyMade ? pointsOf(readyMade[at]) : FULL);
    })
  );
}

/** A list of one entry, so that it can go at the end of a file that has others. */
export function playtestYaml(table: Table, fight: Fight, pursued: string, notes: string): string {
  const { party } = table;
  const won = reachedGoal(fight);
  const readyMade = readyMadeIn(party);
  const hasToll = FULL > 0 && isComparable(table, fight);
  const gone = sum(party.map((member) => FULL - pointsOf(member)));
  const record = {
    encounter: wordFor(encounterOf(fight), GAME.encounters),
    goal: won ?? pursued,
    party: readyMade?.map((one) => wordFor(one, GAME.characters)) ?? party.length,
    season: readyMade ? undefined : seasonOf(party),
    won: Boolean(won),
    rounds: Math.max(1, fight.round),
    toll: hasToll ? Math.round((100 * gone) / (FULL * party.length)) : undefined,
    down: fight.hasHadFall,
    date: fight.date ?? dateToday(),
    version: GAME.version || undefined,
    text: notes.trim() || undefined,
  };
  return YAML.dump([record], { flowLevel: 2, lineWidth: -1, skipInvalid: true });
}

export function playtestFileName(fight: Fight): string {
  return `${fight.date ?? dateToday()}-${fight.encounter}.yaml`;
}
