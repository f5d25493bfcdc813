// Where a character's things lie, and the steps and dots that they lose.

import { best, unique } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import type { Hex, Power } from "../game/data";
import { addressOf, giftLine, holding, paid, strengthOf } from "./flower";
import type { Member } from "./table";
import { tell } from "./telling";

/** A thing, and its place: in the flower if it has an `at`, and otherwise outside it. */
export interface Spot {
  key: string;
  hex: Hex;
  at?: number;
}

/** An item that is in no hex wears out just the same. Of several of one, only the first is in use. */
export function spotsOf({ who, dots }: Member): Spot[] {
  const listed = unique(who.items).map((id) => ({ ...holding("item", id), dots: dots[id] ?? 0 }));
  return [
    ...who.flower.map((hex, at) => ({ key: String(at), hex, at })),
    ...[...listed, ...who.loose].map((hex) => ({ key: addressOf(hex) || hex.name, hex })),
  ];
}

/** The strongest of those that hold a thing. In a resonance roll, only the `triad` is looked at in the flower. */
export function spotOf(member: Member, address: string, triad?: number[]): Spot | undefined {
  const isInReach = ({ at }: Spot) => !triad || at === undefined || triad.includes(at);
  const holding = spotsOf(member).filter((spot) => addressOf(spot.hex) === address && isInReach(spot));
  return best(holding, ({ hex }) => strengthOf(hex));
}

export function put(member: Member, { hex, at }: Spot, next: Hex): void {
  const { who } = member;
  const isGone = next.holds === "empty";
  if (at !== undefined) {
    who.flower[at] = next;
  } else if (who.loose.includes(hex)) {
    who.loose.splice(who.loose.indexOf(hex), 1, ...(isGone ? [] : [next]));
  } else {
    member.dots[hex.id] = next.dots;
    if (isGone) who.items.splice(who.items.indexOf(hex.id), 1);
  }
}

/** Takes some costs from a thing, until it is gone, and returns a line for each. */
export function wearDown(member: Member, spot: Spot, times: number): string[] {
  const lines = [];
  let { hex } = spot;
  while (lines.length < times && hex.holds !== "empty") {
    const result = paid(hex);
    lines.push(capitalised(giftLine(hex, result)));
    [hex] = result;
  }
  if (lines.length) put(member, spot, hex);
  return lines;
}

/** The steps or the dots that a power's use costs. */
export function wear(owner: Member, { address, cost }: Power, triad?: number[]): void {
  const spot = spotOf(owner, address, triad);
  if (spot) wearDown(owner, spot, cost.steps + cost.dots).forEach(tell);
}
