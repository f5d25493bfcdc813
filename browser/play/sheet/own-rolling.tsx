// The designer's rolls, from the sheet.

import { useState } from "preact/hooks";
import { GAME } from "../game/game";
import { called, t } from "../game/words";
import { OWN_ROLLS, OwnRollForm } from "../member/own-roll";
import { useMember } from "../parts/at-table";
import { Select } from "../parts/controls";
import { Panel, Row } from "../parts/layout";
import { today } from "../rules/character";
import { numberOf } from "../rules/formulas";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";

/** The Facets, and the numbers of each record of scores. */
function scoresOf({ who }: Member): [string, number][] {
  const records = GAME.fields.filter(({ isScores }) => isScores);
  const top = { fields: GAME.fields, values: who.declared };
  const declared = records.flatMap((record) =>
    record.fields.flatMap((field): [string, number][] => {
      const value = numberOf(field, [top, { fields: record.fields, values: who.declared[record.key] }]);
      const label = records.length > 1 ? `${field.label} (${record.label})` : field.label;
      return Number.isNaN(value) || field.isDice ? [] : [[label, value]];
    }),
  );
  return [
    ...Object.entries(today(who).facets).map(([name, score]): [string, number] => [called(name), score]),
    ...declared,
  ];
}

export function OwnRolling({ member }: { member: Member }) {
  const { change } = useMember(member);
  const [chosen, setChosen] = useState(OWN_ROLLS[0].id);
  const roll = OWN_ROLLS.find(({ id }) => id === chosen) ?? OWN_ROLLS[0];
  return (
    <Panel title={OWN_ROLLS.length > 1 ? t("rolls") : roll.name} class="on-screen">
      {OWN_ROLLS.length > 1 && (
        <Row>
          <Select label={t("dice")} options={OWN_ROLLS} value={roll.id} onChoose={setChosen} />
        </Row>
      )}
      <OwnRollForm key={roll.id} roll={roll} scores={scoresOf(member)} onRoll={(line) => change(() => tell(line))} />
    </Panel>
  );
}
