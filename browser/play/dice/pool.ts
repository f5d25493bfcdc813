import { present } from "../../shared/lists";
import { listed, t } from "../game/words";
import type { FacetDice, Twist } from "./dice";

export interface PoolData {
  successFaces: number[];
  edgeFaces: number[];
  keyDice: number;
  maxDice: number;
  mostNeeded: number;
  odds: string[][][];
}

export function poolDice(rules: PoolData): FacetDice {
  function lookOf(face: number, { successOn }: Twist): string {
    if (rules.edgeFaces.includes(face)) return "edge";
    return rules.successFaces.includes(face) || (successOn && face >= successOn) ? "hit" : "miss";
  }

  const score: FacetDice["score"] = ([faces], twist) => ({
    successes: faces.filter((face) => lookOf(face, twist) === "hit").length,
    edges: faces.filter((face) => lookOf(face, twist) === "edge").length,
    gmPoints: 0,
  });

  function whetherEnough(short: number, edges: number): string {
    if (short <= 0) return t("roll_enough");
    return short <= edges ? t("roll_with_edges", { n: short }) : t("roll_short");
  }

  return {
    name: "pool",
    title: t("pool_dice"),
    sides: [""],
    most: rules.maxDice,
    faceNames: [],
    scored: [t("rolled")],
    mostNeeded: rules.mostNeeded,
    counts: (due, _, key) => [Math.min(due + (key ? rules.keyDice : 0), rules.maxDice)],
    score,
    show: ([faces], twist) => [faces.map((face) => ({ sign: String(face), look: lookOf(face, twist) }))],
    explain(faces, twist, needed) {
      const { successes, edges } = score(faces, twist);
      return present([
        t("roll_shows", { faces: listed(faces[0]) || t("nothing") }),
        t("roll_successes", { n: successes }),
        edges && t("roll_edges", { n: edges, total: successes + edges }),
        needed && whetherEnough(needed - successes, edges),
      ]);
    },
    verdict(faces, twist, needed) {
      const { successes, edges } = score(faces, twist);
      return present([t("roll_successes", { n: successes }), needed && whetherEnough(needed - successes, edges)]).join(
        " ",
      );
    },
    chances([dice], _, needed) {
      const [refused, taken] = rules.odds[dice][needed];
      return t(rules.edgeFaces.length ? "pool_chance" : "plain_chance", { refused, taken });
    },
  };
}
