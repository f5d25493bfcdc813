import { present, sum, unique } from "../../shared/lists";
import { GAME } from "../game/game";
import { listed, t } from "../game/words";
import type { Faces, FacetDice, Twist } from "./dice";

interface ElementalData {
  faces: string[];
  cycle: string[];
  qi: { points: number; shutsOut: boolean };
  keyAddsQi: boolean;
  scoresPoints: boolean;
  maxDice: number;
  odds: string[][][][];
}

interface Die {
  element: string;
  gone: boolean;
  isSet?: boolean;
}

interface Removal {
  side?: string;
  element: string;
  victim: string;
}

function removalLine({ side, element, victim }: Removal): string {
  return side
    ? t("roll_eliminate", { side: t(side), element: t(element), victim: t(victim) })
    : t("roll_cancel", { names: t(element) });
}

const SIDES = ["yang", "yin"];

function left(side: Die[], element?: string): Die[] {
  return side.filter((die) => !die.gone && (!element || die.element === element));
}

/** What the encounter adds to the point that a Yang die of this element is worth. */
function affinity(element: string, { weakTo, resists }: Twist): number {
  return resists?.includes(element) ? -1 : Number(weakTo?.includes(element) ?? false);
}

/** A sentence for the elements that count more, and one for those that count nothing. */
export function affinitiesOf(weakTo: string[] = [], resists: string[] = []): string {
  const named = (elements: string[]) =>
    listed(
      elements.map((element) => t(element)),
      "or",
    );
  return present([
    weakTo.length && t("roll_weak_to", { element: named(weakTo) }),
    resists.length && t("roll_resists", { element: named(resists) }),
  ]).join(" ");
}

function affinityLines(kept: Die[], twist: Twist): string[] {
  return unique(kept.map(({ element }) => element))
    .filter((element) => affinity(element, twist))
    .map((element) => t(affinity(element, twist) > 0 ? "roll_weak_to" : "roll_resists", { element: t(element) }));
}

function noteOn({ element, gone, isSet }: Die, twist: Twist): string {
  const more = gone ? 0 : affinity(element, twist);
  return present([isSet && t("die_set"), more && t(more > 0 ? "die_counts_more" : "die_counts_nothing")]).join("\n");
}

export function elementalDice(rules: ElementalData): FacetDice {
  const elements = [...rules.cycle, "qi"];
  const addsQi = (twist: Twist) => twist.key && rules.keyAddsQi;

  /** Each side's dice, with those that go marked; and each removal. One without a `side` is a cancelling. */
  function clash(faces: Faces, twist: Twist): { sides: Die[][]; removals: Removal[] } {
    const sides: Die[][] = faces.map((side) => side.map((face) => ({ element: rules.faces[face - 1], gone: false })));
    const [yang, yin] = sides;
    const removals: Removal[] = [];
    if (twist.attuned) yang.push({ element: twist.attuned, gone: false, isSet: true });
    if (addsQi(twist)) yang.push({ element: "qi", gone: false });
    for (const element of elements) {
      for (const die of left(yang, element).slice(0, left(yin, element).length)) {
        die.gone = true;
        left(yin, element)[0].gone = true;
        removals.push({ element, victim: element });
      }
    }
    for (const [side, attackers, targets] of [
      ["yang", yang, yin],
      ["yin", yin, yang],
    ] as const) {
      for (const [at, victim] of rules.cycle.entries()) {
        const element = rules.cycle.at(at - 1) ?? "";
        for (const die of left(targets, victim).slice(0, left(attackers, element).length)) {
          die.gone = true;
          removals.push({ side, element, victim });
        }
      }
    }
    return { sides, removals };
  }

  function result(faces: Faces, twist: Twist) {
    const { sides } = clash(faces, twist);
    const [dice, qi] = [sides.map((side) => left(side).length), sides.map((side) => left(side, "qi").length)];
    const winner = qi[0] > 0 || (qi[1] === 0 && dice[0] >= dice[1]) ? 0 : 1;
    const forDice = [sum(left(sides[0]).map(({ element }) => 1 + affinity(element, twist))), dice[1]];
    const [advantage, points] = [0, 1].map((side) =>
      qi[1 - side] && rules.qi.shutsOut
        ? 0
        : forDice[side] + qi[side] * (rules.qi.points - 1) + Number(side === winner),
    );
    return { advantage, points, winner: SIDES[winner], byQi: qi[0] + qi[1] > 0 };
  }

  function endingLines(faces: Faces, twist: Twist): string[] {
    const { advantage, points, winner, byQi } = result(faces, twist);
    return present([
      t(byQi ? "roll_wins_qi" : "roll_wins", { side: t(winner) }),
      rules.scoresPoints && t("roll_points", { advantage, points }),
    ]);
  }

  return {
    name: "elemental",
    title: t("elemental_dice"),
    sides: SIDES.map((side) => t(side)),
    most: rules.maxDice,
    faceNames: rules.faces.map((element) => [element, t(element)]),
    scored: SIDES.map((side) => t("side_points", { side: t(side) })),
    mostNeeded: 0,
    counts: (due, facing) => [Math.min(due, rules.maxDice), Math.min(facing, rules.maxDice)],
    score(faces, twist) {
      const { advantage, points } = result(faces, twist);
      return { successes: advantage, edges: 0, gmPoints: points };
    },
    elementsLeft: (faces, twist) => left(clash(faces, twist).sides[0]).map(({ element }) => element),
    show: (faces, twist) =>
      clash(faces, twist).sides.map((side, isYin) =>
        side.map((die) => ({
          sign: GAME.signs[die.element],
          name: t(die.element),
          look: `element-${die.element}`,
          gone: die.gone,
          note: isYin ? "" : noteOn(die, twist),
        })),
      ),
    explain(faces, twist) {
      const { sides, removals } = clash(faces, twist);
      const named = (names: string[]) => listed(names.map((name) => t(name))) || t("nothing");
      const rolled = faces.map((side) => named(side.map((face) => rules.faces[face - 1])));
      const kept = sides.map((side) => named(elements.flatMap((element) => left(side, element).map(() => element))));
      return [
        ...rolled.map((names, at) => t("roll_side", { side: t(SIDES[at]), names })),
        ...(twist.attuned ? [t("roll_attuned", { element: t(twist.attuned) })] : []),
        ...(addsQi(twist) ? [t("roll_key")] : []),
        ...removals.map(removalLine),
        ...kept.map((names, at) => t("roll_left", { side: t(SIDES[at]), names })),
        ...affinityLines(left(sides[0]), twist),
        ...endingLines(faces, twist),
      ];
    },
    verdict: (faces, twist) => endingLines(faces, twist).join(" "),
    chances([yang, yin], key) {
      const [wins, advantage, points] = rules.odds[yang][yin][Number(key)];
      return t(rules.scoresPoints ? "elemental_chance" : "elemental_check_chance", { wins, advantage, points });
    },
  };
}
