import { sum, upTo } from "../shared/lists";
import { die } from "../shared/random";

/** Rolls "d20", "2d6-3", "4dF" or "d66", as builder/rules/tables.py reads them. */
export function rollForTable(dice: string): number {
  const [, count, sides, modifier] = /^(\d*)d(\d+|F)([+-]\d+)?$/.exec(dice) ?? [];
  const one = () => (sides === "F" ? die(3) - 2 : die(Number(sides)));
  const faces = !count && sides === "66" ? [10 * die(), die()] : upTo(Number(count || 1)).map(one);
  return sum(faces) + Number(modifier ?? 0);
}
