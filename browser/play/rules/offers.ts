// Which powers can be used, and when, as in Harmony's sim/steps/powers.py.

import type { Effect, Moment, Power } from "../game/data";
import { RULES } from "../game/game";
import { t } from "../game/words";
import { assistPool, nameFor, powersOf, stands } from "./character";
import { covers, holds, isForARoll } from "./effects";
import { EMPTY_HEX, strengthOf } from "./flower";
import { attackedBy, isOver, type Member, standing, type Table } from "./table";
import { ANY, leavesAChoice } from "./tending";
import { spotOf } from "./wearing";

/** Something that is going on. `members` act, or are hit. A `facet` or a `skill` that is left out may be any. */
export interface Cue {
  moments: Moment[];
  members: Member[];
  goal: string;
  facet?: string;
  skill?: string;
}

/** The effects that one use of a power sets to work. Its uses are counted under `tally`. */
export interface Offer {
  owner: Member;
  power: Power;
  effects: Effect[];
  isFree: boolean;
  tally: string;
  /** If it is made in a resonance roll, those of its owner's hexes that are rolled. */
  triad?: number[];
}

const REACTIONS: Moment[] = ["aimed", "attacked", "hurt", "down"];
/** At these, a power that costs nothing needs no asking. */
const SELF_STARTING: Moment[] = ["opening", "contributed", "advanced", "attacked", "hurt", "down"];

/** What lasts `always` has no cost or limit. What is free but hangs on the story is kept apart, to be asked about. */
export function offersOf(owner: Member, power: Power, triad?: number[]): Offer[] {
  const byUse = power.effects.filter((effect) => !effect.always);
  const priced = byUse.filter((effect) => !power.isFree && !effect.isPassive);
  const free = byUse.filter((effect) => !priced.includes(effect) && effect.isForResonance === Boolean(triad));
  const freeTally = power.isFree ? power.address : `${power.address} free`;
  const parts = [
    { effects: priced, isFree: false, tally: power.address },
    { effects: free.filter((effect) => !effect.needsStory), isFree: true, tally: freeTally },
    { effects: free.filter((effect) => effect.needsStory), isFree: true, tally: `${power.address} story` },
  ];
  // A power that is only prose still has its price paid, and its uses counted.
  return parts
    .filter(({ effects, isFree }) => effects.length > 0 || (!isFree && !power.isFree))
    .map((part) => ({ owner, power, triad, ...part }));
}

export function usesLeft(member: Member, power: Power): number | null {
  if (!power.uses || power.uses.per === "round") return null;
  return Math.max(0, power.uses.times - (member.used[power.address] ?? 0));
}

export function usesARound({ power, isFree }: Offer): number {
  return isFree ? 1 : power.usesARound;
}

/** Those that a use would set to work just now. */
export function effectsHeld(table: Table, { owner, power, effects, triad }: Offer, goal: string): Effect[] {
  const isForThisGoal = (effect: Effect) => !table.fight || !effect.goal.length || effect.goal.includes(goal);
  return effects.filter((effect) => isForThisGoal(effect) && holds(table, owner, power, effect, triad));
}

function whyNotPaid({ fight }: Table, { owner, power, triad }: Offer): string | null {
  const { who } = owner;
  const { cost } = power;
  const lacks = (label: string) => t("not_enough", { what: t(label) });
  if (usesLeft(owner, power) === 0) return t("no_uses_left");
  if (cost.magic > who.magic) return lacks("magic");
  if (cost.health > who.health) return lacks("health");
  if (cost.assist && who.assist + cost.assist > (assistPool(who)?.track ?? 0)) return lacks("assist_pool");
  if (fight && cost.advantage > fight.pool) return lacks("advantage_pool");
  const worn = cost.steps + cost.dots;
  if (worn && worn > strengthOf(spotOf(owner, power.address, triad)?.hex ?? EMPTY_HEX)) {
    return lacks(cost.steps ? "steps" : "dots");
  }
  if (fight && cost.action && (fight.gmTurn || !fight.round || !owner.actions)) return t("no_action_left");
  return null;
}

function isOfferedAt(effect: Effect, moment: Moment): boolean {
  // The simulator saves a limited use for the rounds. A player need not.
  const isEarly = moment === "opening" && effect.offeredAt.includes("contribute") && effect.countsAt.includes(moment);
  return effect.offeredAt.includes(moment) || (isEarly && !effect.isDrawback);
}

function fitsMoment(owner: Member, effect: Effect, moment: Moment, cue: Cue): boolean {
  if (moment === "turn") return cue.members.some(({ id }) => id === owner.id);
  if (!cue.members.some((member) => covers(owner, effect, member))) return false;
  // As a blow is aimed, only taking it is of use; and once it is on its way, that is too late.
  if (moment === "aimed") return effect.gain === "take_hit";
  if (moment === "attacked") return effect.gain !== "take_hit";
  if (REACTIONS.includes(moment)) return true;
  const among = (wanted: string[], given?: string) => !wanted.length || given === undefined || wanted.includes(given);
  if (isForARoll(effect)) return among(effect.facet, cue.facet) && among(effect.skill, cue.skill);
  const followsARoll = !effect.countsAt.length && ["opening", "contribute", "advance"].includes(effect.when ?? "");
  return !followsARoll || among(effect.facet, cue.facet);
}

function suits(table: Table, offer: Offer, cue: Cue): boolean {
  const { owner, effects } = offer;
  const held = effectsHeld(table, offer, cue.goal);
  const hasJustFallen = cue.moments.includes("down") && cue.members.some(({ id }) => id === owner.id);
  if (!stands(owner.who) && !hasJustFallen) return false;
  return cue.moments.some(
    (moment) =>
      effects.some((effect) => isOfferedAt(effect, moment)) &&
      held.some((effect) => fitsMoment(owner, effect, moment, cue)),
  );
}

/** A guard can be raised before the GM's action is known. Any other reaction waits until the attack has come. */
export function isGuard({ effects }: Offer): boolean {
  return effects.every(({ countsAt }) => countsAt.includes("attacked") || countsAt.includes("aimed"));
}

/** What a fight is waiting on, if it has stopped for the players to react. */
export function pausedCue(table: Table, goal: string): Cue | null {
  const task = table.fight?.agenda?.[0];
  if (task?.does === "offer") {
    return { moments: task.moments, members: table.party.filter(({ id }) => id === task.who), facet: task.facet, goal };
  }
  return task?.does === "decide" ? { moments: ["attacked"], members: attackedBy(table, task.blow), goal } : null;
}

/** Outside a fight nothing is known of blows, so it goes by the marks that they leave. */
function couldSuitAtLeisure(table: Table, offer: Offer): boolean {
  const { owner } = offer;
  const { health, magic } = owner.who;
  return effectsHeld(table, offer, "").some((effect) => {
    if (effect.target !== "self") return stands(owner.who) || effect.when === "down";
    if (effect.when === "down") return !stands(owner.who);
    const isHurt = health < RULES.health || magic < RULES.magic;
    return stands(owner.who) && (effect.when !== "hurt" || isHurt);
  });
}

/** Whether its time has come, for anyone who might act or be attacked next. */
function couldSuit(table: Table, offer: Offer, goal: string): boolean {
  const { fight } = table;
  if (!offer.effects.length) return stands(offer.owner.who);
  if (!fight) return couldSuitAtLeisure(table, offer);
  const paused = pausedCue(table, goal);
  if (paused) return suits(table, offer, paused);
  if (isOver(table, fight)) return false;
  const members = standing(table);
  if (fight.gmTurn)
    return suits(table, offer, { moments: isGuard(offer) ? ["aimed", "attacked"] : ["aimed"], members, goal });
  if (fight.round) return suits(table, offer, { moments: ["turn", "contribute", "advance", "spell"], members, goal });
  return suits(table, offer, { moments: ["opening"], members: members.filter(({ actions }) => actions > 0), goal });
}

function whyNoMeans(table: Table, offer: Offer): string | null {
  const unpaid = offer.isFree ? null : whyNotPaid(table, offer);
  if (unpaid) return unpaid;
  if (!table.fight) return awaitsItsAction(offer) ? t("at_work", { name: offer.power.name }) : null;
  return (offer.owner.usedThisRound[offer.tally] ?? 0) >= usesARound(offer) ? t("used_this_round") : null;
}

/** A sheet counts no rounds, but a further use of what still waits for its action would be paid for in vain. */
function awaitsItsAction(offer: Offer): boolean {
  const { owner, power, effects } = offer;
  const waiting = owner.working.filter((one) => one.power === power.address && one.until === null);
  const usesOf = (effect: Effect) => waiting.filter((one) => power.effects[one.effect] === effect).length;
  if (offer.triad) return effects.some((effect) => effect.isForResonance && usesOf(effect) > 0);
  return effects.length > 0 && effects.every((effect) => usesOf(effect) >= usesARound(offer));
}

export function whyNotUsable(table: Table, offer: Offer, goal: string): string | null {
  const { who } = offer.owner;
  const lacking = whyNoMeans(table, offer);
  if (lacking || couldSuit(table, offer, goal)) return lacking;
  if (!stands(who)) return t("log_down", { name: nameFor(who) });
  return t(offer.effects.every((effect) => effect.isForResonance) ? "offered_in_resonance" : "does_not_apply");
}

/** What anyone in the party could use on this cue. */
export function offersAt(table: Table, cue: Cue): Offer[] {
  return table.party
    .flatMap((owner) => powersOf(owner.who).flatMap((power) => offersOf(owner, power)))
    .filter((offer) => suits(table, offer, cue) && !whyNoMeans(table, offer));
}

/** Nobody would refuse what is free, and nobody may refuse what only harms. */
export function startsItself({ owner, effects, isFree }: Offer, cue: Cue): boolean {
  if (effects.some((effect) => effect.needsStory)) return false;
  const isForced = ({ isDrawback, gain, amount, when }: Effect) =>
    isDrawback || (when && (gain === "stir" || (gain === "calm" && amount !== ANY)));
  if (effects.some((effect) => leavesAChoice(owner, effect)) && !effects.some(isForced)) return false;
  const isItsMoment = (effect: Effect) =>
    effect.offeredAt.some((moment) => SELF_STARTING.includes(moment) && cue.moments.includes(moment));
  return effects.every((effect) => effect.isDrawback) || (isFree && effects.some(isItsMoment));
}

/** Those of the offers that are the players' to take or leave. */
export function choicesAt(table: Table, cue: Cue): Offer[] {
  return offersAt(table, cue).filter((offer) => !startsItself(offer, cue));
}
