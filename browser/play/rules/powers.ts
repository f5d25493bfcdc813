// What a power's use does, as in Harmony's sim/steps/powers.py and at_once.py.

import { present } from "../../shared/lists";
import type { Effect } from "../game/data";
import { t } from "../game/words";
import { changeAssist, changePool, changeProgress, changeTrack, standUp } from "./changes";
import { nameFor, stands } from "./character";
import { type AtWork, amountOf, covers, stepOf } from "./effects";
import { neighbourCount } from "./neighbours";
import { type Cue, effectsHeld, type Offer, offersAt, startsItself, usesARound } from "./offers";
import { diceLeft, type Fight, type Member, type Table, type Working } from "./table";
import { tell } from "./telling";
import { TENDING, tend, whyInVain } from "./tending";
import { wear } from "./wearing";

const WHOLE_ENCOUNTER = 999;

export interface Aim {
  goal: string;
  /** The ally whom a player has chosen. Without one, a gain goes to whoever needs it most, or first. */
  ally?: number;
  /** Who acts or is hit. A gain that stays with one ally stays with them. */
  concerned?: number;
  /** By gain, the things that a player has chosen to calm, mend or cure. */
  things?: Record<string, string[]>;
}

export function isForOneAlly(effect: Effect): boolean {
  if (effect.gain === "take_hit") return false;
  return effect.target === "ally" || (effect.forOthers && effect.target === "self" && effect.when !== "down");
}

function allyFor(effect: Effect, aim: Aim): number | null {
  if (!isForOneAlly(effect)) return null;
  const stays = effect.rounds !== 0 && effect.countsAt.length > 0;
  return aim.ally ?? (stays ? aim.concerned : null) ?? null;
}

export function use(table: Table, offer: Offer, aim: Aim): void {
  const { owner, power, tally, triad } = offer;
  tell(t("log_uses", { name: nameFor(owner.who), what: power.name }));
  if (!offer.isFree) owner.used[tally] = (owner.used[tally] ?? 0) + 1;
  if (table.fight) owner.usedThisRound[tally] = (owner.usedThisRound[tally] ?? 0) + 1;
  const left = diceLeft(table);
  // Conditions and steps are read before the cost is paid.
  const started = effectsHeld(table, offer, aim.goal).map((effect) => {
    const working = {
      power: power.address,
      effect: power.effects.indexOf(effect),
      until: lastRound(table, effect),
      step: stepOf(owner, power, effect, triad),
      neighbours: neighbourCount(owner.who, power, effect, triad),
      triad,
      ally: allyFor(effect, aim),
    };
    return { key: "", owner, power, effect, working, left, asks: false };
  });
  if (!offer.isFree) pay(table, offer);
  for (const one of started) {
    // What comes of a resonance roll waits until its costs are paid.
    const isAtOnce = !one.effect.countsAt.length && !one.effect.isForResonance;
    if (isAtOnce) happen(table, one, aim.goal, aim.things?.[one.effect.gain]);
    const isForSomeone = table.party.some((member) => covers(owner, one.effect, member));
    if ((!isAtOnce || one.working.until !== null) && isForSomeone) keepAtWork(table, offer, one.working);
  }
}

/** A new use of what lasts takes the place of the old. What waits for one action piles up only to a round's uses. */
function keepAtWork({ fight }: Table, offer: Offer, working: Working): void {
  const { owner } = offer;
  const same = owner.working.filter(({ power, effect }) => power === working.power && effect === working.effect);
  for (const earlier of same) Object.assign(earlier, { step: working.step, neighbours: working.neighbours });
  const most = working.until === null ? usesARound(offer) : 1;
  // A sheet does not count rounds, so its player may be using it in the next.
  const isFull = same.length >= most && (fight !== null || working.until !== null);
  if (isFull) owner.working.splice(owner.working.indexOf(same[0]), 1);
  owner.working.push(working);
}

function lastRound({ fight }: Table, effect: Effect): number | null {
  // So that the first to act does not use up what is for everyone.
  const rounds = effect.gain === "unblock" && effect.target === "party" && effect.rounds === 0 ? 1 : effect.rounds;
  if (rounds === 0 || (effect.isForResonance && !effect.countsAt.length)) return null;
  if (rounds === null || !fight) return WHOLE_ENCOUNTER;
  // The GM acts last, so a gain for rolls that comes in reaction starts with the next round.
  const isForRolls = effect.countsAt.some((occasion) => occasion !== "aimed" && occasion !== "attacked");
  return fight.round + rounds - (fight.gmTurn && isForRolls ? 0 : 1);
}

function pay({ fight }: Table, { owner, power, triad }: Offer): void {
  const { cost } = power;
  owner.magicSpent += cost.magic;
  changeTrack(owner, "magic", -cost.magic);
  changeTrack(owner, "health", -cost.health);
  changeAssist(owner, cost.assist);
  if (fight) changePool(fight, "pool", -cost.advantage);
  if (fight && cost.action) spendAction(owner);
  wear(owner, power, triad);
}

export function spendAction(member: Member): void {
  member.actions = Math.max(0, member.actions - 1);
  member.hasActed = true;
}

/** Those whom a gain could go to. The one with least of what it gives comes first. */
export function receivers(table: Table, owner: Member, effect: Effect): Member[] {
  const left = ({ who }: Member) =>
    ({ restore_magic: who.magic, refill_assist: -who.assist })[effect.gain] ?? who.health;
  const isInVain = (member: Member) => TENDING.includes(effect.gain) && whyInVain(member, effect) !== null;
  return table.party
    .filter((member) => covers(owner, effect, member) && stands(member.who) !== (effect.gain === "revive"))
    .toSorted((one, other) => Number(isInVain(one)) - Number(isInVain(other)) || left(one) - left(other));
}

export function receiverOf(table: Table, { owner, effect, working }: AtWork): Member | undefined {
  const all = receivers(table, owner, effect);
  return all.find(({ id }) => id === working?.ally) ?? all[0];
}

/** One that is gained outside the players' turn is kept for their next. */
function giveActions(fight: Fight, member: Member, amount: number): void {
  if (fight.round && !fight.gmTurn) member.actions += amount;
  else member.actionsSaved = (member.actionsSaved ?? 0) + amount;
}

export function happen(table: Table, one: AtWork, goal: string, things?: string[]): void {
  const { fight } = table;
  const { effect, owner } = one;
  const amount = amountOf(table, one);
  if (fight && effect.goal.length && !effect.goal.includes(goal)) return;
  if (fight && effect.gain === "add_to_pool") changePool(fight, "pool", amount);
  if (fight && effect.gain === "drain_challenge") changePool(fight, "challenge", -amount);
  if (fight && effect.gain === "free_advances") changeProgress(table, fight, goal, amount);
  if (fight && effect.gain === "take_turns") fight.turnsLost += amount;
  const gaining = effect.target === "party" ? receivers(table, owner, effect) : present([receiverOf(table, one)]);
  for (const member of gaining) {
    if (TENDING.includes(effect.gain)) tend(member, effect, amount, things);
    if (effect.gain === "heal") changeTrack(member, "health", amount);
    if (effect.gain === "heal" && amount) member.ongoing = 0;
    if (effect.gain === "restore_magic") changeTrack(member, "magic", amount);
    if (effect.gain === "refill_assist") changeAssist(member, -amount);
    if (effect.gain === "revive") standUp(member, amount);
    if (effect.gain === "extra_actions" && fight) giveActions(fight, member, amount);
  }
}

/** Uses every power that starts itself on this cue. Each use is counted for the round, so this ends. */
export function react(table: Table, cue: Cue): void {
  const next = () => offersAt(table, cue).find((offer) => startsItself(offer, cue));
  for (let offer = next(); offer; offer = next()) use(table, offer, { goal: cue.goal, concerned: cue.members[0]?.id });
}
