// A designer's roll that plays encounters.

import { present, upTo } from "../../shared/lists";
import { dieShown, explainThrow } from "../../shared/rolls/explaining";
import { readThrow, throwRoll } from "../../shared/rolls/throwing";
import type { OwnRoll } from "../../shared/rolls/tree";
import { t, WORDS } from "../game/words";
import type { Faces, FacetDice } from "./dice";
import { poolDice } from "./pool";

interface OwnData extends OwnRoll {
  /** If its points are a plain count of high dice. */
  count: { sides: number; successAt: number } | null;
  keyDice: number;
  leastDice: number;
  maxDice: number;
  mostNeeded: number;
  odds: string[][];
}

const MAX_POINTS = 100;

export function ownDice(roll: OwnData): FacetDice {
  const { sides, successAt } = roll.count ?? { sides: 0, successAt: 0 };
  const successFaces = upTo(sides + 1).filter((face) => face >= successAt);
  const odds = roll.odds.map((row) => row.map((chance) => [chance, chance]));
  const asPool = poolDice({ ...roll, successFaces, edgeFaces: [], odds });
  const counts: FacetDice["counts"] = (due, facing, key) =>
    asPool.counts(due, facing, key).map((count) => count && Math.max(count, roll.leastDice));
  const dice = { ...asPool, name: `rolls/${roll.id}`, title: roll.name, counts };
  return roll.count ? { ...dice, dieSides: sides } : { ...dice, ...readAsAWhole(roll) };
}

/** Its Faces are those that were thrown, in order, and then the number that the roll was given. */
function readAsAWhole(roll: OwnData): Partial<FacetDice> {
  const read = ([faces, brought]: Faces) => (brought?.[0] >= roll.leastDice ? readThrow(roll, brought, faces) : null);
  const successes = (faces: Faces) => Math.min(Math.max(read(faces)?.points ?? 0, 0), MAX_POINTS);

  function verdict(faces: Faces, _: unknown, needed: number): string {
    const enough = needed && t(successes(faces) >= needed ? "roll_enough" : "roll_short");
    return present([t("roll_successes", { n: successes(faces) }), enough]).join(" ");
  }

  return {
    throwWhole(count, given) {
      if (count < roll.leastDice) return given ? null : [[], [count]];
      const thrown = given ? readThrow(roll, [count], given) : throwRoll(roll, [count]);
      return thrown && [thrown.faces, [count]];
    },
    score: (faces) => ({ successes: successes(faces), edges: 0, gmPoints: 0 }),
    show(faces) {
      const dice = read(faces)?.pools.flatMap((pool) => pool.dice) ?? [];
      return [dice.map((die) => ({ sign: dieShown(die), look: "own", gone: !die.kept }))];
    },
    explain(faces) {
      const thrown = read(faces);
      return thrown ? explainThrow(thrown, WORDS) : [];
    },
    verdict,
  };
}
