// When a power can be used, and what a use does, as in builder/sim/steps/powers.py.

import { best, upTo } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import type { Effect, Power } from "../game/data";
import { FLOWER } from "../game/game";
import { t } from "../game/words";
import { changeAssist, changePool, changeProgress, changeTrack, standUp } from "./changes";
import { assistPool, nameFor, powersOf, stands } from "./character";
import { type AtWork, amountOf, covers, holds, stepOf } from "./effects";
import { giftLine, holding, paid, replaceHex, strengthOf, strongest } from "./flower";
import type { Member, Table, Working } from "./table";
import { tell } from "./telling";

const WHOLE_ENCOUNTER = 999;

/** `ally` is whom a gain for one ally goes to; by default, whoever needs it most. */
export interface Aim {
  goal: string;
  ally?: number;
}

export function isUsed(power: Power): boolean {
  return !power.isFree || power.effects.some((effect) => !effect.always);
}

export function usesLeft(member: Member, power: Power): number | null {
  if (!power.uses || power.uses.per === "round") return null;
  return Math.max(0, power.uses.times - (member.used[power.address] ?? 0));
}

/** An item that is in no hex wears out just the same. */
function hexOf(owner: Member, power: Power) {
  return strongest(owner.who, power.address) ?? { ...holding("item", power.id), dots: owner.dots[power.id] ?? 0 };
}

export function whyNotUsable(table: Table, owner: Member, power: Power): string | null {
  const [{ who }, { cost }, { fight }] = [owner, power, table];
  const lacks = (label: string) => t("not_enough", { what: t(label) });
  const byUse = power.effects.filter((effect) => !effect.always);
  if (usesLeft(owner, power) === 0) return t("no_uses_left");
  if (fight && (owner.usedThisRound[power.address] ?? 0) >= power.usesARound) return t("used_this_round");
  if (!stands(who) && !byUse.some((effect) => effect.when === "down")) return t("log_down", { name: nameFor(who) });
  if (cost.magic > who.magic) return lacks("magic");
  if (cost.health > who.health) return lacks("health");
  if (cost.assist && who.assist + cost.assist > (assistPool(who)?.track ?? 0)) return lacks("assist_pool");
  if (fight && cost.advantage > fight.pool) return lacks("advantage_pool");
  if (cost.steps + cost.dots > strengthOf(hexOf(owner, power))) return lacks(cost.steps ? "steps" : "dots");
  if (fight && cost.action && (fight.gmTurn || !fight.round || !owner.actions)) return t("no_action_left");
  return byUse.length && !byUse.some((effect) => holds(table, owner, power, effect)) ? t("does_not_apply") : null;
}

export function use(table: Table, owner: Member, power: Power, aim: Aim): void {
  const { fight } = table;
  tell(t("log_uses", { name: nameFor(owner.who), what: power.name }));
  owner.used[power.address] = (owner.used[power.address] ?? 0) + 1;
  if (fight) owner.usedThisRound[power.address] = (owner.usedThisRound[power.address] ?? 0) + 1;
  // Conditions and steps are read before the cost is paid.
  const started = power.effects.flatMap((effect, at): AtWork[] => {
    if (effect.always || !holds(table, owner, power, effect)) return [];
    const ally = effect.target === "ally" || effect.forOthers ? (aim.ally ?? null) : null;
    const working = {
      power: power.address,
      effect: at,
      until: lastRound(table, effect),
      step: stepOf(owner, power, effect),
      ally,
    };
    return [{ key: "", owner, power, effect, working, asks: false }];
  });
  pay(table, owner, power);
  for (const one of started) {
    const working = one.working as Working;
    const isAtOnce = !one.effect.countsAt.length;
    if (isAtOnce) happen(table, one, aim.goal);
    const isForNobodyHere = table.party.every((member) => !covers(owner, one.effect, member));
    if ((!isAtOnce || working.until !== null) && !isForNobodyHere) owner.working.push(working);
  }
}

function lastRound({ fight }: Table, effect: Effect): number | null {
  // So that the first to act does not use up what is for everyone.
  const rounds = effect.gain === "unblock" && effect.target === "party" && effect.rounds === 0 ? 1 : effect.rounds;
  if (rounds === 0) return null;
  if (rounds === null || !fight) return WHOLE_ENCOUNTER;
  // The GM acts last, so a gain for rolls that comes in reaction starts with the next round.
  const isForRolls = effect.countsAt.some((occasion) => occasion !== "aimed" && occasion !== "attacked");
  return fight.round + rounds - (fight.gmTurn && isForRolls ? 0 : 1);
}

function pay({ fight }: Table, owner: Member, power: Power): void {
  const { cost } = power;
  owner.magicSpent += cost.magic;
  changeTrack(owner, "magic", -cost.magic);
  changeTrack(owner, "health", -cost.health);
  changeAssist(owner, cost.assist);
  if (fight) changePool(fight, "pool", -cost.advantage);
  if (fight && cost.action) owner.actions -= 1;
  for (const _ of upTo(cost.steps + cost.dots)) wear(owner, power);
}

function wear(owner: Member, power: Power): void {
  const [hex, isInAHex] = [hexOf(owner, power), Boolean(strongest(owner.who, power.address))];
  const result = paid(hex, FLOWER);
  tell(capitalised(giftLine(hex, result)));
  if (isInAHex) {
    replaceHex(owner.who, hex, result[0]);
    return;
  }
  owner.dots[power.id] = result[0].dots;
  if (result[0].holds === "empty") owner.who.items.splice(owner.who.items.indexOf(power.id), 1);
}

/** Those whom a gain that works at once could go to. */
export function receivers(table: Table, owner: Member, effect: Effect): Member[] {
  return table.party.filter(
    (member) => covers(owner, effect, member) && stands(member.who) !== (effect.gain === "revive"),
  );
}

export function happen(table: Table, one: AtWork, goal: string): void {
  const [{ fight }, { effect, owner, working }, amount] = [table, one, amountOf(table, one)];
  if (fight && effect.goal.length && !effect.goal.includes(goal)) return;
  if (fight && effect.gain === "add_to_pool") changePool(fight, "pool", amount);
  if (fight && effect.gain === "drain_challenge") changePool(fight, "challenge", -amount);
  if (fight && effect.gain === "free_advances") changeProgress(table, fight, goal, amount);
  if (fight && effect.gain === "take_turns") fight.turnsLost += amount;
  const all = receivers(table, owner, effect);
  const need = ({ who }: Member) =>
    ({ restore_magic: -who.magic, refill_assist: who.assist })[effect.gain] ?? -who.health;
  const chosen = all.find(({ id }) => id === working?.ally) ?? best(all, need);
  for (const member of all.filter((other) => effect.target === "party" || other === chosen)) {
    if (effect.gain === "heal") changeTrack(member, "health", amount);
    if (effect.gain === "heal" && amount) member.ongoing = 0;
    if (effect.gain === "restore_magic") changeTrack(member, "magic", amount);
    if (effect.gain === "refill_assist") changeAssist(member, -amount);
    if (effect.gain === "revive") standUp(member, amount);
    if (effect.gain === "extra_actions" && fight) member.actions += amount;
  }
}

/** A power with no cost or limit, that waits for this moment, sets itself off. The others are the players' to use. */
export function react(table: Table, moment: string, member: Member, goal: string): void {
  for (const owner of table.party) {
    for (const power of powersOf(owner.who).filter((one) => one.isFree)) {
      const waits = (effect: Effect) =>
        effect.when === moment &&
        !effect.always &&
        !effect.needsStory &&
        !effect.facet.length &&
        covers(owner, effect, member);
      if (power.effects.some(waits) && !whyNotUsable(table, owner, power)) use(table, owner, power, { goal });
    }
  }
}
