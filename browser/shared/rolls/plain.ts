// Dice that arrive as text, and not as a tree from Python: those that a player types.

import { upTo } from "../lists";
import type { Node } from "./tree";

const TERM = /^([+-]?)(?:(\d{0,2})[dwtkдк](\d{1,5}|f|%)(!?)!?(?:(k[hl]?|[dp][hl])(\d{0,2}))?|(\d{1,6}))$/;
const DIGITS = /^(4{2,4}|6{2,4}|8{2,4})$/;

function number(value: number): Node {
  return { is: "number", value };
}

/** A d66 shows 11 to 16, 21 to 26, and so on. */
function digitFaces(sides: string): number[] {
  const digits = upTo(Number(sides[0])).map((at) => at + 1);
  return [...sides].reduce((faces) => faces.flatMap((face) => digits.map((digit) => face * 10 + digit)), [0]);
}

/** `how` is such as "kh" to keep the highest, or "dl" to drop the lowest. */
function keeping(how: string, amount: number, many: number) {
  if (how.startsWith("k")) return { keep: number(amount), keeps_lowest: how === "kl" };
  return { keep: number(Math.max(0, many - amount)), keeps_lowest: how.endsWith("h") };
}

function term([, , count, sides, explodes, how, amount, alone]: string[]): Node {
  if (alone) return number(Number(alone));
  const size = sides === "%" ? 100 : Number(sides);
  const digits = DIGITS.test(sides) && { faces: digitFaces(sides), sign: sides };
  const own = sides === "f" ? { faces: [-1, 0, 1], sign: "F" } : digits;
  const many = Number(count || 1);
  const kept = how !== undefined && keeping(how, Number(amount || 1), many);
  return { is: "dice", count: number(many), ...(own || { sides: number(size) }), explodes: Boolean(explodes), ...kept };
}

/** Sums such as "2d6+1", "4dF" or "4d6kh3 + d4!", and null for anything else. */
export function plainDice(typed: string): Node | null {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/\s*([+-])\s*/g, "$1")
    .replace(/-([lh])(?!\w)/g, "d$1");
  let whole = number(0);
  for (const part of text.trim().split(/(?=[+-])/)) {
    const found = TERM.exec(part);
    if (!found || Number(found[3]) === 0) return null;
    whole = { is: "operation", sign: found[1] || "+", operands: [whole, term(found)] };
  }
  return whole;
}
