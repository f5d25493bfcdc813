// Dice that are thrown together, such as 4d6kh3. First all of them fall, then the rerolls, then the explosions.

import { sum, upTo } from "../lists";
import { numberFor, type Surroundings } from "./evaluating";
import type { DiceNode } from "./tree";

const MAX_EXPLOSIONS = 9;

/** A DiceNode, once its numbers are worked out. */
export interface Handful {
  count: number;
  /** What follows the "d", such as "6" or "F". */
  sides: string;
  faces: number[];
  reroll?: number;
  explodes: boolean;
  keep?: number;
  keepsLowest: boolean;
}

export interface Die {
  rerolled: number | null;
  /** What it shows, and then what each explosion adds. */
  rolls: number[];
  kept: boolean;
}

export function handfulOf(node: DiceNode, around: Surroundings): Handful {
  const [count, sides, reroll, keep] = [node.count, node.sides, node.reroll, node.keep].map(
    (part) => part && numberFor(part, around),
  );
  return {
    count: Math.max(0, count ?? 0),
    sides: node.sign ?? String(sides),
    faces: node.faces ?? upTo(sides ?? 0).map((at) => at + 1),
    reroll,
    explodes: Boolean(node.explodes),
    keep,
    keepsLowest: Boolean(node.keeps_lowest),
  };
}

export function throwHandful(handful: Handful, nextFace: (faces: number[]) => number): Die[] {
  const { count, faces, reroll, explodes, keep, keepsLowest } = handful;
  const next = () => nextFace(faces);
  const dice = upTo(count).map((): Die => ({ rerolled: null, rolls: [next()], kept: false }));
  for (const die of dice.filter(({ rolls }) => reroll !== undefined && rolls[0] <= reroll))
    Object.assign(die, { rerolled: die.rolls[0], rolls: [next()] });
  for (const { rolls } of explodes ? dice : [])
    while (rolls.at(-1) === Math.max(...faces) && rolls.length <= MAX_EXPLOSIONS) rolls.push(next());
  const inOrder = dice.toSorted((one, other) => (sum(one.rolls) - sum(other.rolls)) * (keepsLowest ? 1 : -1));
  for (const die of inOrder.slice(0, Math.max(0, keep ?? dice.length))) die.kept = true;
  return dice;
}

/** What each die that is kept comes to. */
export function keptOf(dice: Die[]): number[] {
  return dice.filter(({ kept }) => kept).map(({ rolls }) => sum(rolls));
}
