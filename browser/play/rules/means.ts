// The mean of a sum of dice that a player has typed, which may explode, and of which some may be kept.

import { sum, upTo } from "../../shared/lists";
import { evaluate } from "../../shared/rolls/evaluating";
import type { DiceNode, Node } from "../../shared/rolls/tree";

const MAX_EXPLOSIONS = 9;
const MAX_WORK = 2_000_000;

type Chances = [total: number, chance: number][];

/** NaN if it would take too long. */
export function meanOf(tree: Node): number {
  return Number(evaluate(tree, { named: () => Number.NaN, thrown: meanOfDice }));
}

function meanOfDice(dice: DiceNode): number {
  const count = meanOf(dice.count);
  const faces = dice.faces ?? upTo(dice.sides ? meanOf(dice.sides) : 0).map((at) => at + 1);
  const chances = chancesOf(faces, dice.explodes ? MAX_EXPLOSIONS : 0);
  const meanOfAll = count * sum(chances.map(([total, chance]) => total * chance));
  if (!dice.keep) return meanOfAll;
  if (chances.length * count > MAX_WORK) return Number.NaN;
  const kept = Math.min(count, meanOf(dice.keep));
  if (dice.keeps_lowest) return meanOfAll - meanOfHighest(chances, count, count - kept);
  return meanOfHighest(chances, count, kept);
}

/** Those of one die's totals. */
function chancesOf(faces: number[], explosions: number): Chances {
  const top = faces[faces.length - 1];
  return upTo(explosions + 1).flatMap((times) =>
    faces
      .filter((face) => face < top || times === explosions)
      .map((face): Chances[number] => [times * top + face, faces.length ** -(times + 1)]),
  );
}

/** Each step up from one total to the next is gained by as many of the kept dice as reach it. */
function meanOfHighest(chances: Chances, count: number, kept: number): number {
  const rising = chances.toSorted(([one], [other]) => one - other);
  let [mean, reaching] = [kept * rising[0][0], 1];
  for (const at of upTo(rising.length - 1)) {
    reaching = Math.max(0, reaching - rising[at][1]);
    mean += (rising[at + 1][0] - rising[at][0]) * meanReaching(reaching, count, kept);
  }
  return mean;
}

/** How many of `count` dice reach a total that each has this chance of, if `most` count at most. */
function meanReaching(chance: number, count: number, most: number): number {
  let [mean, ways] = [0, 1];
  for (const many of upTo(count + 1)) {
    mean += Math.min(many, most) * ways * chance ** many * (1 - chance) ** (count - many);
    ways *= (count - many) / (many + 1);
  }
  return mean;
}
