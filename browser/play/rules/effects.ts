// Which effects are at work, and what they add up to, as in Harmony's sim/steps/effects.py.

import { present, sum } from "../../shared/lists";
import type { Effect, Occasion, Power } from "../game/data";
import { GAME, RULES } from "../game/game";
import { powersOf, stands, today } from "./character";
import { placesOf, strongest } from "./flower";
import { neighbourCount } from "./neighbours";
import { encounterOf, type Member, mostProgress, standing, type Table, type Working } from "./table";

/** `members` are those who act, or are hit. */
export interface Situation {
  occasions: Occasion[];
  members: Member[];
  facet?: string | null;
  skill?: string | null;
  goal?: string;
  /** The hexes of a resonance roll. */
  triad?: number[];
}

export interface AtWork {
  key: string;
  owner: Member;
  power: Power;
  effect: Effect;
  working?: Working;
  /** It hangs on something that only the table knows. */
  asks: boolean;
  /** In a resonance roll, those of its owner's hexes that are rolled. */
  triad?: number[];
  /** Once a roll has been made, the element of each Yang die that is left. */
  left?: string[];
}

const POWERS = new Map(
  [
    ...(["abilities", "specialties", "items", "emotions", "afflictions"] as const).flatMap(
      (kind): Power[] => GAME.entries[kind],
    ),
    ...GAME.entries.classes.flatMap((one) => one.assist?.abilities ?? []),
  ].map((power) => [power.address, power]),
);

export function powerAt(address: string): Power | undefined {
  return POWERS.get(address);
}

/** Of the strongest emotion that it asks for, or else of the one that it belongs to. */
export function stepOf(owner: Member, power: Power, effect: Effect, triad?: number[]): number {
  if (!effect.feeling.length) return strongest(owner.who, power.address, triad)?.step ?? 0;
  return Math.max(...effect.feeling.map((id) => strongest(owner.who, `emotions/${id}`)?.step ?? 0));
}

/** A thing in the flower counts in a resonance roll only if its hex is one of the three. */
function isLeftOut({ who }: Member, { address }: Power, triad: number[]): boolean {
  return !strongest(who, address, triad) && placesOf(who, address).length > 0;
}

/** Whether its owner's state and the encounter allow it. One that must be used is asked only as it is used. */
export function holds(table: Table, owner: Member, power: Power, effect: Effect, triad?: number[]): boolean {
  if (effect.isForResonance && (!triad || isLeftOut(owner, power, triad))) return false;
  if (effect.nextTo && !neighbourCount(owner.who, power, effect, triad)) return false;
  if (effect.healthAtMost && owner.who.health > effect.healthAtMost) return false;
  if (effect.feeling.length && !stepOf(owner, power, effect)) return false;
  const hasSkill = () => today(owner.who).skills.some((id) => effect.skill.includes(id));
  if (effect.skill.length && !isForARoll(effect) && !hasSkill()) return false;
  if (!table.fight) return true;
  const { tags } = encounterOf(table.fight);
  return (
    table.fight.round >= effect.fromRound &&
    (!effect.against.length || effect.against.some((tag) => tags.includes(tag)))
  );
}

export function covers(owner: Member, effect: Effect, member: Member): boolean {
  if (effect.gain === "take_hit") return member.id !== owner.id;
  if (effect.target === "party") return true;
  const isForOthers = effect.target === "ally" || (effect.forOthers && effect.when !== "down");
  return isForOthers !== (member.id === owner.id);
}

export function isForARoll(effect: Effect): boolean {
  return effect.gain !== "unblock" && effect.countsAt.some((one) => ["opening", "contribute", "advance"].includes(one));
}

export function fits(owner: Member, effect: Effect, now: Situation): boolean {
  const among = (wanted: string[], given: string | null | undefined) => !wanted.length || wanted.includes(given ?? "");
  return (
    effect.countsAt.some((occasion) => now.occasions.includes(occasion)) &&
    now.members.some((member) => covers(owner, effect, member)) &&
    (!now.goal || among(effect.goal, now.goal)) &&
    (!isForARoll(effect) || (among(effect.facet, now.facet) && among(effect.skill, now.skill)))
  );
}

export function asks(table: Table, effect: Effect): boolean {
  const namesMeans = effect.isForResonance ? effect.facet.length + effect.goal.length : effect.skill.length;
  if (effect.needsStory || (namesMeans > 0 && !isForARoll(effect))) return true;
  if (effect.target === "ally" && effect.gain !== "take_hit") return true;
  // A sheet does not know what encounter its player is in.
  const isForSomeRolls =
    isForARoll(effect) && !(["opening", "contribute"] as const).every((one) => effect.countsAt.includes(one));
  return !table.fight && (isForSomeRolls || effect.against.length > 0 || effect.fromRound > 0);
}

function alwaysAtWork(table: Table, owner: Member, triad?: number[]): AtWork[] {
  return (stands(owner.who) ? powersOf(owner.who) : []).flatMap((power) =>
    power.effects.flatMap((effect, at) =>
      effect.always && holds(table, owner, power, effect, triad)
        ? [{ key: `${owner.id} ${power.address} ${at}`, owner, power, effect, asks: asks(table, effect), triad }]
        : [],
    ),
  );
}

export function setToWork(owner: Member): AtWork[] {
  return present(
    owner.working.map((working, at) => {
      const power = powerAt(working.power);
      const effect = power?.effects[working.effect];
      return power && effect && { key: `${owner.id} ${at}`, owner, power, effect, working, asks: false };
    }),
  );
}

export function atWork(table: Table, now: Situation): AtWork[] {
  const isForThem = ({ working }: AtWork) => working?.ally == null || now.members.some(({ id }) => id === working.ally);
  function ownedBy(owner: Member): AtWork[] {
    const triad = now.triad && (now.members.some(({ id }) => id === owner.id) ? now.triad : []);
    // Paying for a use in this roll may have taken the thing out of its hex.
    const isInIt = ({ power, working }: AtWork) =>
      !triad || String(working?.triad) === String(triad) || !isLeftOut(owner, power, triad);
    return [...alwaysAtWork(table, owner, triad), ...setToWork(owner).filter(isInIt)];
  }
  return table.party.flatMap(ownedBy).filter((one) => fits(one.owner, one.effect, now) && isForThem(one));
}

/** `agreed` has the keys of those that asked, and were told yes. */
export function counted(effects: AtWork[], agreed: readonly string[]): AtWork[] {
  return effects.filter((one) => !one.asks || agreed.includes(one.key));
}

const SCALES: Record<string, (table: Table, one: AtWork) => number> = {
  season: (_, { owner }) => today(owner.who).season,
  "health lost": (_, { owner }) => RULES.health - owner.who.health,
  "magic spent": (_, { owner }) => owner.magicSpent,
  "ally down": (table) => table.party.length - standing(table).length,
  "advance made": ({ fight }) => (fight ? mostProgress(fight) : 0),
  "key marked": (_, { owner }) => owner.who.marked_keys.length,
  step: (_, { owner, power, effect, working, triad }) => working?.step ?? stepOf(owner, power, effect, triad),
  neighbour: (_, { owner, power, effect, working, triad }) =>
    working?.neighbours ?? neighbourCount(owner.who, power, effect, triad),
};

/** A `per` that is none of SCALES is an element. */
export function timesOver(table: Table, one: AtWork): number {
  const { per } = one.effect;
  if (!per) return 1;
  return SCALES[per]?.(table, one) ?? (one.left ?? []).filter((element) => element === per).length;
}

/** `cost` is what a discount is taken from. */
export function amountOf(table: Table, one: AtWork, cost = 0): number {
  const [{ amount }, times] = [one.effect, timesOver(table, one)];
  if (amount === "half" || amount === "free") return times && (amount === "half" ? Math.floor(cost / 2) : cost);
  return typeof amount === "string" ? times : Number(amount) * times;
}

export function total(table: Table, effects: AtWork[], gain: string, cost = 0): number {
  return sum(effects.filter((one) => one.effect.gain === gain).map((one) => amountOf(table, one, cost)));
}

/** Those that were waiting for one action have had it. */
export function useUp(effects: AtWork[]): void {
  for (const { owner, working } of effects) {
    if (working?.until === null) owner.working = owner.working.filter((other) => other !== working);
  }
}
