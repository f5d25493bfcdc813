// Leads a character, and what they have spent, to today's game.

import { unique } from "../../shared/lists";
import type { Character, Milestone } from "../game/data";
import { entryOf, GAME } from "../game/game";
import { t } from "../game/words";
import { assistPool, classSkills, today } from "../rules/character";
import { fitted, HEXES } from "../rules/flower";
import type { Member } from "../rules/table";
import { followedValues } from "./declared";
import type { Follower } from "./follower";
import { isGone } from "./gone";
import { currentFacet, successorIn } from "./names";

export function followedMember(member: Member, follower: Follower): Member {
  const who = followedCharacter(member.who, follower);
  const byAddress = (counts: Record<string, number>) => withKeys(counts, (key) => follower.address(key));
  const dots = withKeys(member.dots, (id) => follower.quietly("items", id));
  // A flower that has shrunk, or is switched off, hands over what it has no room for.
  for (const hex of who.flower.splice(HEXES)) {
    follower.news.add(t("news_no_hex", { name: hex.name || t(hex.holds) }));
    if (hex.holds === "item" && hex.dots) dots[hex.id] = hex.dots;
    if (hex.holds === "item") who.items.push(hex.id);
    else if (hex.holds !== "skill") who.loose.push(hex);
    else if (!today(who).skills.includes(hex.id)) who.skills.push(hex.id);
  }
  const { readyMade } = member.from;
  return {
    ...member,
    who,
    from: readyMade ? { ...member.from, readyMade: currentReadyMade(readyMade) } : member.from,
    blocked: member.blocked.map((facet) => currentFacet(facet) ?? facet),
    used: byAddress(member.used),
    usedThisRound: byAddress(member.usedThisRound),
    dots,
    working: member.working.map((one) => ({ ...one, power: follower.address(one.power) })),
  };
}

function currentReadyMade(id: string): string {
  return successorIn(GAME.characters, id)?.id ?? id;
}

export function withKeys<T>(values: Record<string, T>, keyFor: (key: string) => string): Record<string, T> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [keyFor(key), value]));
}

function followedCharacter(saved: Character, follower: Follower): Character {
  // A score that was given under a Facet's new name is not written over by one under its old name.
  const facetKey = (name: string) => {
    const now = currentFacet(name);
    return now && now !== name && Object.hasOwn(saved.facets, now) ? name : follower.facet(name);
  };
  const who: Character = {
    ...saved,
    class: saved.class && follower.entry("classes", saved.class),
    facets: withKeys(saved.facets, facetKey),
    flower: fitted(saved.flower.map((hex) => follower.hex(hex))),
    loose: saved.loose.map((hex) => follower.hex(hex)),
    skills: unique(saved.skills.map((id) => follower.entry("skills", id, nameInHex(saved, "skill", id)))),
    specialty: saved.specialty && follower.entry("specialties", saved.specialty),
    abilities: unique(saved.abilities.map((id) => follower.entry("abilities", id))),
    items: saved.items.map((id) => follower.entry("items", id, nameInHex(saved, "item", id))),
    history: saved.history.map((step) => followedMilestone(step, follower)),
    declared: followedValues(saved.declared, GAME.fields, follower),
  };
  follower.everyFacet();
  followClass(saved, who, follower);
  return who;
}

function nameInHex(who: Character, holds: string, id: string): string | undefined {
  return who.flower.find((hex) => hex.holds === holds && hex.id === id && hex.name !== id)?.name;
}

export function followedMilestone<Step extends Milestone>(step: Step, follower: Follower): Step {
  const followed = { ...step };
  if (step.raise) followed.raise = step.raise.map((facet) => follower.facet(facet));
  if (step.skill) followed.skill = follower.entry("skills", step.skill);
  if (step.ability) followed.ability = follower.entry("abilities", step.ability);
  return followed;
}

/** What a class gave is noted too. Where the game no longer has the class or the Skill, the character keeps it. */
function followClass(saved: Character, who: Character, follower: Follower): void {
  const given = (follower.before[`classes/${saved.class}`]?.skills ?? []).map((id) => follower.entry("skills", id));
  const hasLostClass = isGone("classes", who.class);
  const inFlower = who.flower.filter(({ holds }) => holds === "skill").map(({ id }) => id);
  const kept = hasLostClass ? [...given, ...inFlower] : given.filter((id) => isGone("skills", id));
  const known = today(who).skills;
  who.skills.push(...unique(kept).filter((id) => !known.includes(id)));
  for (const id of classSkills(who).filter((one) => entryOf("skills", one))) follower.entry("skills", id);
  for (const { name, line, text } of assistPool(who)?.abilities ?? [])
    follower.kept(`assists/${name}`, { name, line, text }, follower.before[`assists/${name}`]);
}
