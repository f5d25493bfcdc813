// The value of an expression, as builder/dice/notation/evaluating.py gives it. NaN stands for having none.

import { sum } from "../lists";
import type { DiceNode, Node } from "./tree";

export type Value = number | string | number[];

export interface Surroundings {
  named(key: string): Value;
  thrown(dice: DiceNode): Value;
  /** Dividing does not round down. */
  exact?: boolean;
  /** Whether the two words of a test are the same. Only a formula has words. */
  areSame?(operands: Node[], one: string, other: string): boolean;
  /** Stands in for the usual way to work out any part, unless it gives undefined. */
  instead?(node: Node): Value | undefined;
}

// A formula's decimals are not exact here, as they are in Python.
const SLACK = 1e-9;
const COMPARISONS: Record<string, (gap: number) => boolean> = {
  "=": (gap) => Math.abs(gap) < SLACK,
  "!=": (gap) => Math.abs(gap) >= SLACK,
  "<": (gap) => gap <= -SLACK,
  "<=": (gap) => gap < SLACK,
  ">": (gap) => gap >= SLACK,
  ">=": (gap) => gap > -SLACK,
};
const SIGNS: Record<string, (...values: number[]) => number> = {
  "+": (one, other) => one + other,
  "-": (one, other) => one - other,
  "*": (one, other) => one * other,
  minus: (one) => -one,
  max: Math.max,
  min: Math.min,
  not: (one) => Number(!one),
  and: (one, other) => Number(Boolean(one && other)),
  or: (one, other) => Number(Boolean(one || other)),
};

export function isTest(node: Node): boolean {
  return node.is === "operation" && [...Object.keys(COMPARISONS), "and", "or", "not"].includes(node.sign);
}

export function roundDown(number: number): number {
  return Math.floor(number + SLACK);
}

/** Dice count as their sum. */
export function numberFor(node: Node, around: Surroundings): number {
  const value = evaluate(node, around);
  return Array.isArray(value) ? sum(value) : Number(value);
}

export function evaluate(node: Node, around: Surroundings): Value {
  return around.instead?.(node) ?? evaluateAsUsual(node, around);
}

export function evaluateAsUsual(node: Node, around: Surroundings): Value {
  if (node.is === "number" || node.is === "text") return node.value;
  if (node.is === "name") return around.named(node.key);
  if (node.is === "dice") return around.thrown(node);
  if (node.is === "look") {
    const dice = evaluate(node.dice, around);
    const least = node.least ? numberFor(node.least, around) : -Infinity;
    const most = node.most ? numberFor(node.most, around) : Infinity;
    const isKnown = Array.isArray(dice) && ![least, most].some(Number.isNaN);
    return isKnown ? lookAt(node.what, dice, least, most) : Number.NaN;
  }
  if (node.sign === "if") {
    const test = numberFor(node.operands[0], around);
    return Number.isNaN(test) ? test : evaluate(node.operands[test ? 1 : 2], around);
  }
  const values = node.operands.map((operand) => evaluate(operand, around));
  const [one, other] = values;
  if (typeof one === "string" && typeof other === "string")
    return Number(around.areSame?.(node.operands, one, other) === (node.sign === "="));
  const numbers = values.map((value) => (Array.isArray(value) ? sum(value) : Number(value)));
  return operate(node.sign, numbers, around.exact);
}

function operate(sign: string, numbers: number[], exact = false): number {
  const [one, other] = numbers;
  if (sign === "and" && one === 0) return 0;
  if (sign === "or" && one) return 1;
  if (numbers.some(Number.isNaN) || (sign === "/" && !other)) return Number.NaN;
  if (sign === "/") return exact ? one / other : roundDown(one / other);
  return sign in COMPARISONS ? Number(COMPARISONS[sign](one - other)) : SIGNS[sign](...numbers);
}

export function lookAt(what: string, dice: number[], least: number, most: number): number {
  if (!dice.length) return 0;
  if (what === "count") return dice.filter((die) => least <= die && die <= most).length;
  if (what === "matches") return Math.max(...dice.map((die) => dice.filter((other) => other === die).length));
  if (what === "sum") return sum(dice);
  return what === "highest" ? Math.max(...dice) : Math.min(...dice);
}
