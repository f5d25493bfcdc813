// One throw of a designer's roll. It takes its faces in the same order as builder/dice/own/throwing.py.

import { anyOf } from "../random";
import { evaluate, numberFor, type Surroundings, type Value } from "./evaluating";
import { type Die, handfulOf, keptOf, throwHandful } from "./handfuls";
import type { DiceNode, OwnRoll } from "./tree";

export interface Throw {
  roll: OwnRoll;
  brought: number[];
  faces: number[];
  /** `key` is that of the named value which these dice are part of, if any. */
  pools: { sides: string; dice: Die[]; key: string }[];
  values: Value[];
  total: number | null;
  result: string | null;
  points: number | null;
}

/** `brought` has a number for each of the roll's inputs. */
export function throwRoll(roll: OwnRoll, brought: number[], nextFace: (faces: number[]) => number = anyOf): Throw {
  const known = new Map<string, Value>(roll.inputs.map(({ key }, at) => [key, brought[at]]));
  const [faces, pools]: [number[], Throw["pools"]] = [[], []];
  const workingOut: string[] = [];

  function named(key: string): Value {
    if (!known.has(key)) {
      workingOut.push(key);
      known.set(key, evaluate(roll.names[key], around));
      workingOut.pop();
    }
    return known.get(key) as Value;
  }

  function thrown(node: DiceNode): Value {
    const handful = handfulOf(node, around);
    const dice = throwHandful(handful, (shown) => faces[faces.push(nextFace(shown)) - 1]);
    pools.push({ sides: handful.sides, dice, key: workingOut.at(-1) ?? "" });
    return keptOf(dice);
  }

  const around: Surroundings = { named, thrown };
  const values = roll.labels.map(([key]) => named(key));
  const total = roll.total && numberFor(roll.total, around);
  const result = roll.results.find(({ test }) => !test || numberFor(test, around))?.name ?? null;
  return { roll, brought, faces, pools, values, total, result, points: roll.points && numberFor(roll.points, around) };
}

/** Null unless the faces are just those that the roll takes. */
export function readThrow(roll: OwnRoll, brought: number[], given: number[]): Throw | null {
  let [used, fits] = [0, true];
  const read = throwRoll(roll, brought, (faces) => {
    const face = given[used++];
    fits &&= faces.includes(face);
    return fits ? face : Math.min(...faces);
  });
  return fits && used === given.length ? read : null;
}

/** Null if anything in it is not a number. A Fudge die shows only a sign. */
export function numbersIn(typed: string): number[] | null {
  const words =
    typed
      .normalize("NFKC")
      .replaceAll("−", "-")
      .match(/[^\s,;、。]+/g) ?? [];
  const numbers = words.map((word) => Number(["+", "-"].includes(word) ? `${word}1` : word));
  return numbers.every(Number.isInteger) ? numbers : null;
}
