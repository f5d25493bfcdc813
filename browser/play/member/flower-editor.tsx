import { useState } from "preact/hooks";
import type { Character, Hex } from "../game/data";
import { entryOf, FLOWER, HAS } from "../game/game";
import { t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button, Select, Stepper, TextField } from "../parts/controls";
import { Row } from "../parts/layout";
import { today } from "../rules/character";
import { EMPTY_HEX, everyHex, KINDS, type Thing } from "../rules/flower";
import type { Member } from "../rules/table";
import { EMPTY_HAND } from "../store/drafts";
import { isGoneHex, markedAsGone } from "../versions/gone";
import { Feedings } from "./feeding";
import { Flower } from "./flower";

const MADE_UP: Hex = { ...EMPTY_HEX, holds: "affliction" };

export function keyOf(hex: Hex): string {
  return `${hex.holds}/${hex.id}/${hex.step}`;
}

/** An emotion is listed by its steps, each with the emotion's own name. */
export function optionFor(hex: Hex) {
  const emotion = hex.holds === "emotion" && entryOf("emotions", hex.id);
  const name =
    emotion && hex.steps.length > 1 ? `${hex.name} (${emotion.name} ${hex.step}/${hex.steps.length})` : hex.name;
  return { id: keyOf(hex), name: hex.id ? name : t("made_up") };
}

function holdable(who: Character, holds: Thing): Hex[] {
  const { skills } = today(who);
  if (holds === "skill" && HAS.skills) return everyHex(holds).filter(({ id }) => skills.includes(id));
  return [...everyHex(holds), ...(holds === "affliction" ? [MADE_UP] : [])];
}

export function FlowerEditor({ member }: { member: Member }) {
  const { edit, save } = useMember(member);
  const [at, setAt] = useState(0);
  const [isMoving, setMoving] = useState(false);
  const { flower } = member.who;
  const hex = flower[at];
  const label = t("hex_number", { n: at + 1 });
  const groups = (Object.keys(KINDS) as Thing[]).map((holds) => ({ holds, hexes: holdable(member.who, holds) }));
  const all = groups.flatMap(({ hexes }) => hexes);
  const isListed = hex.holds === "empty" || all.some((one) => keyOf(one) === keyOf(hex));
  const entry = hex.holds === "empty" ? undefined : entryOf(KINDS[hex.holds], hex.id);

  function rewrite(hexes: Hex[], field?: string) {
    edit(label, (who) => Object.assign(who, { flower: hexes }), field);
    // A triad that was picked may no longer be one.
    save.enter((draft) => Object.assign(draft, { hand: draft.hand.dice.length ? draft.hand : EMPTY_HAND }));
  }

  const put = (next: Hex) => rewrite(flower.with(at, next), `hex ${at}`);

  function press(other: number) {
    if (isMoving && other !== at) rewrite(flower.with(at, flower[other]).with(other, hex));
    setMoving(false);
    setAt(other);
  }

  return (
    <>
      <Flower hexes={flower} picked={[at]} onPress={press} />
      <Row>
        <Select
          label={label}
          options={[
            { id: keyOf(EMPTY_HEX), name: "—" },
            ...(isListed ? [] : [{ id: keyOf(hex), name: isGoneHex(hex) ? markedAsGone(hex.name) : hex.name }]),
          ]}
          groups={groups.map(({ holds, hexes }) => ({ name: t(KINDS[holds]), options: hexes.map(optionFor) }))}
          value={keyOf(hex)}
          onChoose={(key) => put(all.find((one) => keyOf(one) === key) ?? EMPTY_HEX)}
        />
        {hex.holds === "affliction" && !hex.id && (
          <TextField label={t("affliction")} value={hex.name} onType={(name) => put({ ...hex, name })} />
        )}
        {hex.holds === "item" && FLOWER.dots > 0 && (
          <Stepper
            label={t("dots")}
            value={hex.dots}
            most={FLOWER.dots}
            onStep={(by) => put({ ...hex, dots: hex.dots + by })}
          />
        )}
        {hex.holds !== "empty" && (
          <Button pressed={isMoving} onPress={() => setMoving(!isMoving)}>
            {t("move_hex")}
          </Button>
        )}
      </Row>
      <p class="hint" role="status">
        {isMoving
          ? t("move_hex_hint")
          : entry
            ? `${entry.text} ${"line" in entry ? entry.line : ""}`
            : t("edit_hex_hint")}
      </p>
      <Feedings hexes={flower} />
    </>
  );
}
