// Leads a saved sheet or tracker to today's game.

import type { Encounter } from "../game/data";
import { GAME, RULES } from "../game/game";
import { t } from "../game/words";
import { NO_ROLL } from "../rules/rolls";
import { type Fight, findEncounter, type Journey, type Member, type Table, type Task } from "../rules/table";
import { type Draft, EMPTY_HAND } from "../store/drafts";
import type { Saved } from "../store/store";
import { followedMember, followedMilestone, withKeys } from "./character";
import { Follower, type Readings } from "./follower";
import { currentEntry, currentFacet, currentGoal, nameFromId, successorIn } from "./names";

/** The game as it was when this was saved. `actions` are the names of those of the fight, in order. */
interface Seen {
  version: string;
  readings: Readings;
  actions: string[];
}

/** What has changed since the version `since`. It is kept until the player has read it. */
interface News {
  since: string;
  lines: string[];
}

export type SavedTable = Saved<Table, Draft> & { seen?: Seen; news?: News };

function actionNames(encounter: Encounter | undefined): string[] {
  return encounter?.actions.map(({ name }) => name) ?? [];
}

export function withSeen(saved: SavedTable): SavedTable {
  const follower = new Follower(saved.seen?.readings);
  for (const member of saved.state.party) followedMember(member, follower);
  const actions = actionNames(findEncounter(saved.state.fight?.encounter));
  return { ...saved, seen: { version: GAME.version, readings: follower.readings, actions } };
}

export function inTodaysGame(saved: SavedTable): SavedTable {
  const { party, fight, journey } = saved.state;
  const follower = new Follower(saved.seen?.readings);
  const state: Table = {
    ...saved.state,
    party: party.map((member) => withinTracks(followedMember(member, follower), follower)),
    fight: fight && followedFight(fight, saved.seen),
    journey: journey && followedJourney(journey),
  };
  const lines = [...new Set([...(saved.news?.lines ?? []), ...follower.news])];
  const news = lines.length ? { since: saved.news?.since ?? saved.seen?.version ?? "", lines } : undefined;
  const draft = followedDraft(saved.draft);
  if (JSON.stringify(state) === JSON.stringify(saved.state)) return { ...saved, draft, news };
  // Undo would put back words of the game as it was, so only the log of the past is kept.
  const past = saved.past.map((step) => ({ lines: step.lines }));
  for (const id of [!state.fight && fight?.encounter, !state.journey && journey?.adventure])
    if (id) past.push({ lines: [t("log_fight_gone", { name: nameFromId(id) })] });
  // A roll that was half entered may not fit the sheet any more.
  const afresh = { ...draft, roll: NO_ROLL, hand: EMPTY_HAND };
  return { state, draft: afresh, past, changedAt: saved.changedAt, seen: saved.seen, news };
}

/** Nobody has more Health or Magic than the game now gives. */
export function withinTracks(member: Member, follower: Follower): Member {
  const who = { ...member.who };
  for (const track of ["health", "magic"] as const) {
    if (!RULES[track] || who[track] <= RULES[track]) continue;
    follower.news.add(t("log_change", { what: t(track), before: who[track], after: RULES[track] }));
    who[track] = RULES[track];
  }
  return { ...member, who };
}

function followedFight(fight: Fight, seen: Seen | undefined): Fight | null {
  const encounter = successorIn(GAME.encounters, fight.encounter);
  if (!encounter) return null;
  const names = actionNames(encounter);
  const former = seen?.actions.length ? seen.actions : names;
  // An action is counted under its number. One whose name has gone is taken to be renamed, if a new name has its place.
  const taken = Object.entries(fight.taken).flatMap(([number, times]) => {
    const at = Number(number);
    const name = former[at];
    if (names[at] === name) return [[at, times]];
    if (names.includes(name)) return [[names.indexOf(name), times]];
    return former.includes(names[at]) ? [] : [[at, times]];
  });
  return {
    ...fight,
    encounter: encounter.id,
    progress: withKeys(fight.progress, (goal) => currentGoal(goal) ?? goal),
    taken: Object.fromEntries(taken),
    agenda: fight.agenda?.map(followedTask),
    before: fight.before.map((member) => followedMember(member, new Follower(seen?.readings))),
  };
}

/** A blow that is under way lands as it was declared, and what it blocks or stirs is followed once it has. */
function followedTask(task: Task): Task {
  return task.does === "offer" && task.facet ? { ...task, facet: currentFacet(task.facet) ?? task.facet } : task;
}

function followedJourney(journey: Journey): Journey | null {
  const adventure = successorIn(GAME.adventures, journey.adventure);
  if (!adventure) return null;
  return { ...journey, adventure: adventure.id, scene: Math.min(journey.scene, adventure.scenes.length) };
}

function followedDraft(draft: Draft): Draft {
  const { roll, goal, milestone } = draft;
  // The roll's choices for "a spell", "any Skill" and "none" end in a colon, and name nothing of the game's.
  const isNamed = (word: string | null): word is string => Boolean(word) && !word?.endsWith(":");
  const facet = isNamed(roll.facet) ? (currentFacet(roll.facet) ?? null) : roll.facet;
  const skill = isNamed(roll.skill) ? (currentEntry("skills", roll.skill)?.id ?? null) : roll.skill;
  return {
    ...draft,
    goal: currentGoal(goal) ?? "",
    roll: { ...roll, facet, skill },
    milestone: milestone && followedMilestone(milestone, new Follower()),
  };
}
