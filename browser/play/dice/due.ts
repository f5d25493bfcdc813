// Keeps the dice on the table in step with the number that are due, which a power may change after the throw.

import { t } from "../game/words";
import type { Dice, Faces } from "./dice";
import { facesIn, thrown } from "./typing";

/** For each side, more dice that were thrown unseen, in case they come to be due. A side that was typed has null. */
export type Spares = (number[] | null)[];

export interface Due {
  dice: Dice;
  counts: number[];
  exploding: boolean;
}

/** How many dice a side takes, if they begin with these faces. Only the character's own can explode. */
function countFor(faces: number[], side: number, { dice, counts, exploding }: Due): number {
  let count = counts[side];
  for (let at = 0; exploding && side === 0 && at < count; at += 1) {
    if (faces[at] === (dice.dieSides ?? 6)) count += 1;
  }
  return count;
}

/** What is wrong with the number of dice that have been typed for a side, if anything is. */
export function miscountOf(faces: number[], side: number, due: Due): string | null {
  const count = countFor(faces, side, due);
  return count === faces.length ? null : t("dice_due", { n: count, total: faces.length });
}

/** The faces that count. There are none where those that are there cannot be made to fit. */
export function dueOf(
  faces: Faces | null,
  spares: Spares | undefined,
  due: Due,
): { faces: Faces | null; miscount: string | null } {
  if (!faces || !spares) return { faces, miscount: null };
  if (due.dice.throwWhole) {
    const fits = faces[1]?.[0] === due.counts[0];
    return fits ? { faces, miscount: null } : { faces: null, miscount: t("dice_changed") };
  }
  const miscount = faces.map((own, side) => !spares[side] && miscountOf(own, side, due)).find(Boolean);
  if (miscount) return { faces: null, miscount };
  const inOrder = faces.map((own, side) => [...own, ...(spares[side] ?? [])]);
  return { faces: inOrder.map((all, side) => all.slice(0, countFor(all, side, due))), miscount: null };
}

export interface Throw {
  faces: Faces;
  spares: Spares;
}

/** Reads each side that is typed, and throws any other, unless `earlier` has its dice already. */
export function throwDue(typed: readonly string[], due: Due, earlier?: Partial<Throw>): Throw {
  const { dice, counts } = due;
  const given = counts.map((_, side) => facesIn(typed[side] ?? "", dice) ?? []);
  const whole = dice.throwWhole?.(counts[0], given[0].length ? given[0] : null);
  if (whole) return { faces: whole, spares: [] };
  const sides = given.map((own, side) => {
    if (own.length) return { shown: own, spare: null };
    const kept = earlier?.spares?.[side] && [...(earlier.faces?.[side] ?? []), ...earlier.spares[side]];
    const all = kept || thrown(dice.most, dice, true);
    const count = countFor(all, side, due);
    return { shown: all.slice(0, count), spare: all.slice(count) };
  });
  return { faces: sides.map(({ shown }) => shown), spares: sides.map(({ spare }) => spare) };
}

/** Throws some of the character's dice again. From then on, any die that they lack is thrown for them. */
export function rerolled(before: Throw, picked: number[], due: Due): Throw {
  const { dice } = due;
  const all = [...before.faces[0], ...(before.spares[0] ?? [])];
  const again = all.map((face, at) => (picked.includes(at) ? thrown(1, dice, false)[0] : face));
  const withSpares = [...again, ...thrown(before.spares[0] ? picked.length : dice.most, dice, true)];
  const count = countFor(withSpares, 0, due);
  return {
    faces: before.faces.with(0, withSpares.slice(0, count)),
    spares: before.faces.map((_, side) => (side ? (before.spares[side] ?? null) : withSpares.slice(count))),
  };
}
