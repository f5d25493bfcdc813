import { present, sum } from "../../shared/lists";
import type { Hex } from "../game/data";
import { FLOWER } from "../game/game";
import { t } from "../game/words";
import { Button } from "../parts/controls";
import { feedingsIn } from "../rules/neighbours";
import { isGoneHex, markedAsGone } from "../versions/gone";
import { Arrows, feedingFacts } from "./feeding";

const LONGEST_AT_FULL_SIZE = 9;

interface FlowerProps {
  hexes: Hex[];
  picked: number[];
  isOpen?: (at: number) => boolean;
  onPress: (at: number) => void;
}

export function Flower({ hexes, picked, isOpen = () => true, onPress }: FlowerProps) {
  const feedings = feedingsIn(hexes);
  function hexButton(hex: Hex, at: number) {
    const [marked, all] = hex.holds === "item" ? [hex.dots, FLOWER.dots] : [hex.step, hex.steps.length];
    const name = hex.name || (hex.holds === "empty" ? "" : t(hex.holds));
    const isGone = isGoneHex(hex);
    const facts = present([
      isGone ? markedAsGone(name) : name,
      t(hex.holds === "empty" ? "empty_hex" : hex.holds),
      all && `${marked}/${all}`,
      ...feedingFacts(hexes, feedings, at),
    ]);
    const isLong = name.length > 20 || name.split(/[\s-]/).some((word) => word.length > LONGEST_AT_FULL_SIZE);
    return (
      <Button
        key={at}
        class={`kind-${hex.holds}s ${isLong ? "long" : ""} ${isGone ? "gone" : ""}`}
        label={`${at + 1}: ${facts.join(", ")}`}
        pressed={picked.includes(at)}
        refused={!isOpen(at)}
        repeats
        onPress={() => onPress(at)}
      >
        <span>{name}</span>
        {!hex.name && <small data-mark={at + 1} />}
        <small>{"●".repeat(marked) + "○".repeat(Math.max(0, all - marked))}</small>
        {isGone && <small data-mark={t("gone_short")} />}
      </Button>
    );
  }
  return (
    <div class="live-flower" style={`--across:${Math.max(...FLOWER.rows)}`}>
      {FLOWER.rows.map((length, row) => {
        const first = sum(FLOWER.rows.slice(0, row));
        return <div key={row}>{hexes.slice(first, first + length).map((hex, at) => hexButton(hex, first + at))}</div>;
      })}
      <Arrows feedings={feedings} />
    </div>
  );
}
