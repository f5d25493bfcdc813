// Real dice, as they are typed in.

import { throwDice } from "../../shared/random";
import { folded } from "../../shared/text";
import type { Dice, Faces } from "./dice";

/** Null if anything in it is not a face. */
export function facesIn(typed: string, dice: Dice): number[] | null {
  const words = folded(typed).match(/\d|[^\d\s,;.、。]+/g) ?? [];
  const faceOf = (word: string) =>
    Number(word) || dice.faceNames.findIndex((names) => names.map(folded).includes(word)) + 1;
  const faces = words.map(faceOf);
  return faces.every((face) => face >= 1 && face <= 6) ? faces : null;
}

/** Whether a side can be read. With a `count`, no other number of dice will do. */
export function isReadable(typed: string, dice: Dice, count?: number): boolean {
  const faces = facesIn(typed, dice);
  if (!typed.trim() || !faces) return faces !== null;
  return count ? faces.length === count : faces.length > 0 && faces.length <= dice.most;
}

/** What is typed is kept, and any other side is thrown. */
export function rolled(typed: readonly string[], counts: number[], dice: Dice, exploding = false): Faces {
  return counts.map((count, side) => {
    const given = facesIn(typed[side] ?? "", dice);
    return given?.length ? given : thrown(count, exploding);
  });
}

export function thrown(count: number, exploding: boolean): number[] {
  const faces = throwDice(count);
  const sixes = exploding ? faces.filter((face) => face === 6).length : 0;
  return sixes ? [...faces, ...thrown(sixes, true)] : faces;
}
