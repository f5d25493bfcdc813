// Stirring, calming, mending and curing, and what a blow does to things, as in Harmony's sim/steps/hexes.py.

import { unique, upTo } from "../../shared/lists";
import { anyOf } from "../../shared/random";
import { capitalised } from "../../shared/text";
import type { Effect, Hex } from "../game/data";
import { t } from "../game/words";
import { changeTrack } from "./changes";
import { nameFor } from "./character";
import { atStep, EMPTY_HEX, holding, place, strengthOf } from "./flower";
import { feedingsIn } from "./neighbours";
import type { Member } from "./table";
import { tell } from "./telling";
import { put, type Spot, spotOf, spotsOf, wearDown } from "./wearing";

export const ANY = "any";
export const TENDING = ["stir", "calm", "mend", "cure"];

/** The place is the player's to choose, which matters where anything asks for a neighbour. */
function tellPlace({ who }: Member, hex: Hex): void {
  if (feedingsIn(who.flower).length) tell(t("log_placed", { n: who.flower.indexOf(hex) + 1 }));
}

/** False if there is no room for it. */
export function stir(member: Member, id: string): boolean {
  const felt = spotOf(member, `emotions/${id}`);
  const hex = felt ? atStep(felt.hex, Math.min(felt.hex.step + 1, felt.hex.steps.length)) : holding("emotion", id);
  if (felt) put(member, felt, hex);
  else if (!place(member.who, hex)) return false;
  tell(capitalised(t("log_feels", { name: nameFor(member.who), what: hex.name })));
  if (!felt) tellPlace(member, hex);
  return true;
}

/** False if there is no room for it. */
export function afflict(member: Member, id: string): boolean {
  const hex = holding("affliction", id);
  if (!place(member.who, hex)) return false;
  tell(t("log_afflicted", { name: nameFor(member.who), what: hex.name }));
  tellPlace(member, hex);
  return true;
}

function wearAndTell(member: Member, spot: Spot, times: number): void {
  for (const line of wearDown(member, spot, times)) tell(`${nameFor(member.who)}: ${line}`);
}

export function calm(member: Member, id: string): void {
  const felt = spotOf(member, `emotions/${id}`);
  if (felt) wearAndTell(member, felt, 1);
}

export function itemsOf(member: Member): Spot[] {
  return spotsOf(member).filter(({ hex }) => hex.holds === "item");
}

/** Puts dots on the item that the GM has `chosen`, or else on one at random. False if there is no item. */
export function batter(member: Member, dots: number, chosen?: string): boolean {
  const items = itemsOf(member);
  if (items.length) wearAndTell(member, items.find(({ key }) => key === chosen) ?? anyOf(items), dots);
  return items.length > 0;
}

/** All that a gain could calm, mend or cure, with the usual choice first. */
export function tendable(member: Member, { gain, amount }: Effect): Spot[] {
  const named = (holds: string) =>
    spotsOf(member).filter(({ hex }) => hex.holds === holds && (amount === ANY || amount === hex.id));
  if (gain === "calm") return named("emotion");
  if (gain === "cure") return named("affliction");
  const dotted = gain === "mend" ? itemsOf(member).filter(({ hex }) => hex.dots) : [];
  return dotted.toSorted((one, other) => strengthOf(one.hex) - strengthOf(other.hex));
}

/** The label of the reason why a gain would do a member no good, if it would not. */
export function whyInVain(member: Member, effect: Effect): string | null {
  if (effect.gain !== "stir") return tendable(member, effect).length ? null : `nothing_to_${effect.gain}`;
  const felt = spotOf(member, `emotions/${effect.amount}`)?.hex;
  if (felt) return felt.step < felt.steps.length ? null : "nothing_to_stir";
  const { flower } = member.who;
  return !flower.length || flower.some(({ holds }) => holds === "empty") ? null : "no_room_to_stir";
}

/** Whether a gain that needs no asking still leaves its owner something to decide. */
export function leavesAChoice(owner: Member, effect: Effect): boolean {
  if (!TENDING.includes(effect.gain)) return false;
  // Nobody has to calm a feeling of their own choice.
  if (effect.gain === "calm") return effect.amount === ANY && (effect.target !== "self" || !whyInVain(owner, effect));
  return effect.target === "self" && unique(tendable(owner, effect).map(({ hex }) => hex.name)).length > 1;
}

/** Applies one point of a gain, to the thing that is `chosen` if it can be. */
export function tendOnce(member: Member, effect: Effect, chosen?: string): void {
  const all = tendable(member, effect);
  const spot = all.find(({ key }) => key === chosen) ?? all[0];
  if (effect.gain === "stir") stir(member, String(effect.amount));
  if (!spot) return;
  const blanks = { name: nameFor(member.who), thing: spot.hex.name || t(spot.hex.holds) };
  if (effect.gain === "calm") {
    wearAndTell(member, spot, 1);
  } else if (effect.gain === "mend") {
    put(member, spot, { ...spot.hex, dots: spot.hex.dots - 1 });
    tell(t("log_mended", blanks));
  } else {
    // One of the game's afflictions leaves every hex that it has filled.
    const cured = all.filter((other) => other === spot || (spot.hex.id && other.hex.id === spot.hex.id));
    for (const one of cured) put(member, one, EMPTY_HEX);
    tell(t("log_cured", blanks));
  }
}

/** `chosen` has the key of a thing for each point, as far as the player has said. */
export function tend(member: Member, effect: Effect, points: number, chosen: string[] = []): void {
  const name = nameFor(member.who);
  for (const point of upTo(points)) {
    const reason = whyInVain(member, effect);
    if (!reason) {
      tendOnce(member, effect, chosen[point]);
    } else if (reason === "no_room_to_stir") {
      tell(t("log_no_room", { name }));
      // Nobody is put down by a power of the party's own.
      if (member.who.health > 1) changeTrack(member, "health", -1);
    } else if (!point) {
      tell(t(reason, { name }));
    }
  }
}
