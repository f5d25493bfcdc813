import { present, unique } from "../../shared/lists";
import type { FlowerRules } from "../game/data";
import { listed, t } from "../game/words";
import type { Dice } from "./dice";

export function resonanceDice(rules: FlowerRules): Dice {
  const result = (faces: number[]) => rules.results[faces.toSorted().join("")];
  return {
    name: "resonance",
    title: t("resonance"),
    sides: [""],
    most: 3,
    faceNames: [],
    show: ([faces]) => [
      faces.map((face) => ({ sign: String(face), look: rules.costFaces.includes(face) ? "edge" : "" })),
    ],
    explain([faces]) {
      const [low, middle, high] = faces.toSorted();
      const lonely = middle - low > rules.spread ? low : high;
      const costly = faces.filter((face) => rules.costFaces.includes(face));
      const surging = unique(faces.filter((face) => rules.surgeFaces.includes(face) && !costly.includes(face))).sort();
      return present([
        t("roll_shows", { faces: listed(faces) }),
        t(`roll_${result(faces)}`, { gap: high - low, spread: rules.spread, face: lonely }),
        costly.length ? t("roll_costs", { n: costly.length, faces: listed(costly) }) : t("roll_no_cost"),
        surging.length && t("roll_surge", { faces: listed(surging, "or") }),
      ]);
    },
    verdict: ([faces]) => t(result(faces)),
  };
}
