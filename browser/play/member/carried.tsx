// What a character has outside the flower.

import { useState } from "preact/hooks";
import type { Character, Hex } from "../game/data";
import { GAME } from "../game/game";
import { t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button, NO_OPTION, Select } from "../parts/controls";
import { Row } from "../parts/layout";
import { addressOf, everyHex, HEXES, holding, KINDS, type Thing } from "../rules/flower";
import type { Member } from "../rules/table";
import { keyOf, optionFor } from "./flower-editor";

// Where there is a flower, feelings go in it.
const LOOSE: Thing[] = HEXES ? ["item"] : ["item", "emotion", "affliction"];
export const CAN_CARRY = LOOSE.some((holds) => GAME.entries[KINDS[holds]].length);

function add(who: Character, hex: Hex): void {
  if (hex.holds === "item") who.items.push(hex.id);
  else who.loose = [...who.loose.filter((other) => addressOf(other) !== addressOf(hex)), hex];
}

export function Carried({ member }: { member: Member }) {
  const { edit } = useMember(member);
  const [key, setKey] = useState("");
  const { items, loose } = member.who;
  const chosen = LOOSE.flatMap(everyHex).find((hex) => keyOf(hex) === key);
  const held = [
    ...items.map((id, at) => ({ hex: holding("item", id), drop: (who: Character) => who.items.splice(at, 1) })),
    ...loose.map((hex, at) => ({ hex, drop: (who: Character) => who.loose.splice(at, 1) })),
  ];
  return (
    <>
      <Row>
        {held.map(({ hex, drop }, at) => (
          <Button
            key={at}
            class={`tag kind-${hex.holds}s`}
            label={t("remove_one", { name: hex.name })}
            onPress={() => edit(hex.name, drop)}
          >
            {hex.name} ×
          </Button>
        ))}
      </Row>
      <Row class="adding">
        <Select
          label={t("to_carry")}
          options={[NO_OPTION]}
          groups={LOOSE.map((holds) => ({ name: t(KINDS[holds]), options: everyHex(holds).map(optionFor) }))}
          value={key}
          onChoose={setKey}
        />
        <Button refused={!chosen} onPress={() => chosen && edit(chosen.name, (who) => add(who, chosen))}>
          {t("add")}
        </Button>
      </Row>
    </>
  );
}
