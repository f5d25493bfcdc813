// Dice that arrive as text, and not as a tree from Python: those that a player types.

import { sum, upTo } from "../lists";
import type { Node } from "./tree";

const TERM = /^([+-]?)(?:(\d{0,2})d(\d{1,5}|f|%)(!?)(?:k([hl]?)(\d{0,2}))?|(\d{1,6}))$/;
const D66 = upTo(36).map((at) => 11 + 10 * Math.floor(at / 6) + (at % 6));

/** `mean` is NaN if any dice explode or are left out. */
export interface PlainDice {
  tree: Node;
  mean: number;
}

function number(value: number): Node {
  return { is: "number", value };
}

function term([, , count, sides, explodes, which, keep, alone]: string[]): PlainDice {
  if (alone) return { tree: number(Number(alone)), mean: Number(alone) };
  const size = sides === "%" ? 100 : Number(sides);
  const own = sides === "f" ? { faces: [-1, 0, 1], sign: "F" } : !count && size === 66 && { faces: D66, sign: "66" };
  const kept = keep !== undefined && { keep: number(Number(keep || 1)), keeps_lowest: which === "l" };
  const many = Number(count || 1);
  const mean = own ? sum(own.faces) / own.faces.length : (size + 1) / 2;
  return {
    tree: {
      is: "dice",
      count: number(many),
      ...(own || { sides: number(size) }),
      explodes: Boolean(explodes),
      ...kept,
    },
    mean: explodes || kept ? Number.NaN : many * mean,
  };
}

/** Sums such as "2d6+1", "4dF" or "4d6kh3 + d4!", and null for anything else. */
export function plainDice(typed: string): PlainDice | null {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/\s*([+-])\s*/g, "$1");
  let whole: PlainDice = { tree: number(0), mean: 0 };
  for (const part of text.trim().split(/(?=[+-])/)) {
    const found = TERM.exec(part);
    if (!found || Number(found[3]) === 0) return null;
    const [{ tree, mean }, sign] = [term(found), found[1] || "+"];
    whole = {
      tree: { is: "operation", sign, operands: [whole.tree, tree] },
      mean: sign === "+" ? whole.mean + mean : whole.mean - mean,
    };
  }
  return whole;
}
