// Which hexes fit a `next_to`, as in Harmony's rules/neighbours.py.

import type { Character, Effect, Hex, Power } from "../game/data";
import { FLOWER } from "../game/game";
import { powerIn } from "./character";
import { placesOf } from "./flower";

/** One effect of the thing in hex `at`, and the hexes around it that fit its `next_to`. */
export interface Feeding {
  at: number;
  line: string;
  feeders: number[];
}

function feedersOf(hexes: Hex[], at: number, { nextTo }: Effect): number[] {
  const fits = (hex: Hex) => nextTo?.some(({ holds, id }) => holds === hex.holds && (!id || id === hex.id));
  return FLOWER.touching[at].filter((other) => fits(hexes[other]));
}

/** A thing in no hex has no neighbours, and one in several counts where it has most. */
export function neighbourCount(who: Character, power: Power, effect: Effect, triad?: number[]): number {
  if (!effect.nextTo) return 0;
  const places = placesOf(who, power.address, triad);
  return Math.max(0, ...places.map((at) => feedersOf(who.flower, at, effect).length));
}

/** All that asks for a neighbour in a flower, whether it has one or not. */
export function feedingsIn(hexes: Hex[]): Feeding[] {
  return hexes.flatMap((hex, at) => {
    const asking = powerIn(hex)?.effects.filter(({ nextTo }) => nextTo) ?? [];
    // The gains of one effect share its line.
    const byLine = new Map(asking.map((effect) => [effect.line, effect]));
    return [...byLine].map(([line, effect]) => ({ at, line, feeders: feedersOf(hexes, at, effect) }));
  });
}
