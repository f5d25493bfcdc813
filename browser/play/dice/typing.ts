// Real dice, as they are typed in.

import { upTo } from "../../shared/lists";
import { die } from "../../shared/random";
import { numbersIn } from "../../shared/rolls/throwing";
import { folded } from "../../shared/text";
import type { Dice, Faces } from "./dice";

/** Null if anything in it is not a face. */
export function facesIn(typed: string, dice: Dice): number[] | null {
  if (dice.throwWhole) return numbersIn(typed);
  const sides = dice.dieSides ?? 6;
  // Faces of one digit need nothing between them.
  const words = folded(typed).match(sides > 9 ? /[^\s,;.、。]+/g : /\d|[^\d\s,;.、。]+/g) ?? [];
  const faceOf = (word: string) =>
    Number(word) || dice.faceNames.findIndex((names) => names.map(folded).includes(word)) + 1;
  const faces = words.map(faceOf);
  return faces.every((face) => face >= 1 && face <= sides) ? faces : null;
}

/** Whether a side can be read. With a `count`, no other number of dice will do. */
export function isReadable(typed: string, dice: Dice, count?: number): boolean {
  const faces = facesIn(typed, dice);
  if (!typed.trim() || !faces) return faces !== null;
  if (dice.throwWhole) return count === undefined || dice.throwWhole(count, faces) !== null;
  return count ? faces.length === count : faces.length > 0 && faces.length <= dice.most;
}

/** What is typed is kept, and any other side is thrown. */
export function rolled(typed: readonly string[], counts: number[], dice: Dice): Faces {
  const given = counts.map((_, side) => facesIn(typed[side] ?? "", dice) ?? []);
  const whole = dice.throwWhole?.(counts[0], given[0].length ? given[0] : null);
  return whole ?? counts.map((count, side) => (given[side].length ? given[side] : thrown(count, dice, false)));
}

export function thrown(count: number, dice: Dice, exploding: boolean): number[] {
  const sides = dice.dieSides ?? 6;
  const faces = upTo(count).map(() => die(sides));
  const highest = exploding && sides > 1 ? faces.filter((face) => face === sides).length : 0;
  return highest ? [...faces, ...thrown(highest, dice, true)] : faces;
}
