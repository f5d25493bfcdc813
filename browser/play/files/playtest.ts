// A finished fight, as an entry for playtests.yaml.

import { dateToday } from "../../shared/dates";
import { sum, unique } from "../../shared/lists";
import { asName } from "../../shared/text";
import type { Named } from "../game/data";
import { GAME, RULES } from "../game/game";
import { t } from "../game/words";
import { nameFor, today } from "../rules/character";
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

/** The game's own character that a member is, if any. Only those can be simulated. */
function readyMadeOf({ from }: Member) {
  return GAME.characters.find(({ id, sheet }) => id === from.readyMade || sheet === from.sheet);
}

/** The members whom the game's files do not have. */
export function outsiders({ party }: Table): Member[] {
  return party.filter((member) => !readyMadeOf(member));
}

/** A name that nobody in the game has, unless the member is that very character. */
function recordedName(member: Member): string {
  const readyMade = readyMadeOf(member);
  if (readyMade) return wordFor(readyMade, GAME.characters);
  const name = nameFor(member.who);
  const taken = GAME.characters.flatMap((one) => [one.id, one.name, ...one.aliases]);
  return taken.map(asName).includes(asName(name)) ? t("record_namesake", { name }) : name;
}

/** That which all are in. Nothing is known of someone whose sheet is on paper. */
function seasonOf(party: Member[]): number | undefined {
  const seasons = unique(party.map(({ who, from }) => (from.sheet || from.readyMade ? today(who).season : undefined)));
  return RULES.hasSeasons && seasons.length === 1 ? seasons[0] : undefined;
}

/** Whether this fight's toll can be held against the simulator's, which starts from a rested party that stays whole. */
export function isComparable({ party }: Table, fight: Fight, hasStandIns: boolean): boolean {
  return (
    party.length === fight.before.length &&
    party.every((member) => {
      const before = fight.before.find(({ id }) => id === member.id);
      const readyMade = !hasStandIns && readyMadeOf(member);
      return before && pointsOf(before) === (readyMade ? pointsOf(readyMade) : FULL);
    })
  );
}

interface Told {
  pursued: string;
  notes: string;
  /** The GM has agreed that the party of the ratings stands in, so the record gives a number in place of names. */
  hasStandIns: boolean;
}

/** A list of one entry, so that it can go at the end of a file that has others. */
export function playtestYaml(table: Table, fight: Fight, { pursued, notes, hasStandIns }: Told): string {
  const { party } = table;
  const won = reachedGoal(fight);
  const hasToll = FULL > 0 && isComparable(table, fight, hasStandIns);
  const gone = sum(party.map((member) => FULL - pointsOf(member)));
  const record = {
    encounter: wordFor(encounterOf(fight), GAME.encounters),
    goal: won ?? pursued,
    party: hasStandIns ? party.length : party.map(recordedName),
    season: hasStandIns ? seasonOf(party) : undefined,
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
