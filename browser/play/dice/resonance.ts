import { present, unique } from "../../shared/lists";
import type { FlowerRules } from "../game/data";
import { listed, t } from "../game/words";
import type { Dice } from "./dice";

export const RESULTS = ["success", "partial", "failure"];

export function resultOf(faces: number[], wider: number, { results }: FlowerRules): string {
  return results[Math.min(wider, results.length - 1)][faces.toSorted().join("")];
}

export function resonanceDice(rules: FlowerRules): Dice {
  return {
    name: "resonance",
    title: t("resonance"),
    sides: [""],
    most: 3,
    faceNames: [],
    show: ([faces]) => [
      faces.map((face) => ({ sign: String(face), look: rules.costFaces.includes(face) ? "edge" : "" })),
    ],
    explain([faces], { wider = 0 }) {
      const [low, middle, high] = faces.toSorted();
      const spread = rules.spread + wider;
      const lonely = middle - low > spread ? low : high;
      const costly = faces.filter((face) => rules.costFaces.includes(face));
      const surging = unique(faces.filter((face) => rules.surgeFaces.includes(face) && !costly.includes(face))).sort();
      return present([
        t("roll_shows", { faces: listed(faces) }),
        t(`roll_${resultOf(faces, wider, rules)}`, { gap: high - low, spread, face: lonely }),
        costly.length ? t("roll_costs", { n: costly.length, faces: listed(costly) }) : t("roll_no_cost"),
        surging.length && t("roll_surge", { faces: listed(surging, "or") }),
      ]);
    },
    verdict: ([faces], { wider = 0 }) => t(resultOf(faces, wider, rules)),
  };
}
