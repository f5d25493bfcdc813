// What a character has outside the flower.

import { useState } from "preact/hooks";
import { unique } from "../../shared/lists";
import type { Hex } from "../game/data";
import { entryOf, FLOWER, GAME, nameOf } from "../game/game";
import { t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button, NO_OPTION, Select, Stepper } from "../parts/controls";
import { Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { addressOf, everyHex, HEXES, holding, KINDS, type Thing } from "../rules/flower";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
import { isGoneHex, markedAsGone } from "../versions/gone";
import { keyOf, optionFor } from "./flower-editor";

// Where there is a flower, feelings go in it.
const LOOSE: Thing[] = HEXES ? ["item"] : ["item", "emotion", "affliction"];
export const CAN_CARRY = LOOSE.some((holds) => GAME.entries[KINDS[holds]].length);

function add(member: Member, hex: Hex): void {
  const { who } = member;
  if (hex.holds !== "item") {
    who.loose = [...who.loose.filter((other) => addressOf(other) !== addressOf(hex)), hex];
    return;
  }
  if (!who.items.includes(hex.id)) delete member.dots[hex.id];
  who.items.push(hex.id);
}

/** Of several of one item, the first is the one in use, and has the dots. */
function dropItem({ who, dots }: Member, at: number): void {
  if (who.items.indexOf(who.items[at]) === at) delete dots[who.items[at]];
  who.items.splice(at, 1);
}

export function Carried({ member }: { member: Member }) {
  const { change } = useMember(member);
  const [key, setKey] = useState("");
  const { items, loose } = member.who;
  const chosen = LOOSE.flatMap(everyHex).find((hex) => keyOf(hex) === key);
  const edit = (what: string, write: (next: Member) => void) =>
    change((next) => {
      write(next);
      tell(t("log_edit", { name: nameFor(next.who), what }));
    });
  const held = [
    ...items.map((id, at) => ({ hex: holding("item", id), drop: (next: Member) => dropItem(next, at) })),
    ...loose.map((hex, at) => ({ hex, drop: ({ who }: Member) => who.loose.splice(at, 1) })),
  ];
  const wearing = unique(items).filter((id) => member.dots[id] || (FLOWER.dots && entryOf("items", id)?.cost.dots));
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
            {isGoneHex(hex) ? markedAsGone(hex.name) : hex.name} <span class="on-screen">×</span>
          </Button>
        ))}
      </Row>
      {wearing.length > 0 && (
        <div class="column">
          {wearing.map((id) => {
            const label = t("dots_on", { name: nameOf("items", id) });
            const dots = member.dots[id] ?? 0;
            const onStep = (by: number) => edit(label, (next) => Object.assign(next.dots, { [id]: dots + by }));
            return (
              <Stepper key={id} label={label} value={dots} most={FLOWER.dots} onStep={onStep}>
                {label} <small>/ {FLOWER.dots}</small>
              </Stepper>
            );
          })}
        </div>
      )}
      <Row class="adding">
        <Select
          label={t("to_carry")}
          options={[NO_OPTION]}
          groups={LOOSE.map((holds) => ({ name: t(KINDS[holds]), options: everyHex(holds).map(optionFor) }))}
          value={key}
          onChoose={setKey}
        />
        <Button refused={!chosen} onPress={() => chosen && edit(chosen.name, (next) => add(next, chosen))}>
          {t("add")}
        </Button>
      </Row>
    </>
  );
}
