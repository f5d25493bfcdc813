// A character's roll of a Facet: what they roll with, the dice, and what those come to.

import { present } from "../../shared/lists";
import type { FacetDice } from "../dice/dice";
import { rolled, thrown } from "../dice/typing";
import { HAS, nameOf, RULES } from "../game/game";
import { called, t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button, Chips, NO_OPTION, Select, Stepper } from "../parts/controls";
import { DiceEntry, DiceShown, DiceSteps } from "../parts/dice";
import { More, Row } from "../parts/layout";
import { isMarked, today } from "../rules/character";
import {
  ANY_SKILL,
  canAdvanceWith,
  isBlocked,
  NO_FACET,
  NO_SKILL,
  type Reckoning,
  type Roll,
  SPELL,
} from "../rules/rolls";
import type { Member } from "../rules/table";
import { EffectsAtWork } from "./powers";

interface Props {
  member: Member;
  dice: FacetDice;
  result: Reckoning;
}

export function sideLabel(dice: FacetDice, side: number): string {
  return dice.sides[side] ? t("side_dice", { side: dice.sides[side] }) : t("dice");
}

export function useRoll() {
  const { save, draft } = useTable();
  return { roll: draft.roll, enter: (values: Partial<Roll>) => save.enter(({ roll }) => Object.assign(roll, values)) };
}

export function FacetChoice({ member, result }: Omit<Props, "dice">) {
  const { table, goal } = useTable();
  const { roll, enter } = useRoll();
  const { facets } = today(member.who);
  const options = RULES.facets.names.map((facet) => {
    const blocked = isBlocked(table, member, facet, roll.agreed);
    const note = blocked ? t("blocked") : String(facets[facet]);
    return { id: facet, name: called(facet), note, isFaint: blocked || !canAdvanceWith(table, goal, facet) };
  });
  const others = present([
    result.facet === NO_FACET && { id: NO_FACET, name: t("skill_alone") },
    RULES.magic && table.fight && { id: SPELL, name: t("spell") },
  ]);
  const choose = (facet: string) => enter(facet === SPELL || result.isSpell ? { facet, added: null } : { facet });
  return <Chips label={t("facet")} options={[...options, ...others]} value={result.facet} onChoose={choose} />;
}

export function RollChoices({ member, dice, result }: Props) {
  const { roll, enter } = useRoll();
  const { skills, key } = today(member.who);
  const skillOptions = [
    { id: NO_SKILL, name: "—" },
    { id: ANY_SKILL, name: t("any_skill") },
    ...skills.map((id) => ({ id, name: nameOf("skills", id) })),
  ];
  const unmarked = key.filter((word) => !isMarked(member.who, word)).map((word) => ({ id: word, name: word }));
  return (
    <>
      <Row class="pair">
        {HAS.skills > 0 && (
          <Select
            label={t("skill")}
            options={skillOptions}
            value={result.skill}
            onChoose={(skill) => enter({ skill })}
          />
        )}
        {HAS.key > 0 && unmarked.length > 0 && (
          <Select
            label={t("mark_key")}
            options={[NO_OPTION, ...unmarked]}
            value={roll.keyWord}
            onChoose={(keyWord) => enter({ keyWord })}
          />
        )}
      </Row>
      <Row class="pair">
        {result.counts.map((count, side) => (
          <Stepper
            key={side}
            label={sideLabel(dice, side)}
            value={count}
            least={1 - side}
            most={dice.most}
            onStep={(by) => enter(side ? { moreFacing: roll.moreFacing + by } : { moreDice: roll.moreDice + by })}
          />
        ))}
      </Row>
    </>
  );
}

export function Throwing({ member, dice, result }: Props) {
  const { roll, enter } = useRoll();
  const { faces } = roll;
  if (!faces) {
    const onRoll = () => enter({ faces: rolled(roll.typed, result.counts, dice, result.exploding), added: null });
    return (
      <>
        <EffectsAtWork effects={result.offered} member={member} />
        <DiceEntry
          dice={dice}
          exactly={dice.throwWhole && result.counts[0]}
          typed={roll.typed}
          onType={(typed) => enter({ typed })}
          onRoll={onRoll}
        />
      </>
    );
  }
  const reroll = (at: number) =>
    enter({
      faces: faces.with(0, faces[0].toSpliced(at, 1, ...thrown(1, dice, result.exploding))),
      rerolled: roll.rerolled + 1,
    });
  return (
    <>
      <EffectsAtWork effects={result.offered} member={member} />
      <div class="rolled">
        <div role="status">
          <DiceShown
            dice={dice}
            faces={faces}
            twist={result.twist}
            onReroll={result.rerollsLeft > 0 ? reroll : undefined}
          />
        </div>
        {result.rerollsLeft > 0 && <p class="hint">{t("reroll_hint", { n: result.rerollsLeft })}</p>}
        {result.edges > 0 && (
          <Stepper
            label={t("edges_taken")}
            value={Math.min(roll.edgesTaken, result.edges)}
            most={result.edges}
            onStep={(by) => enter({ edgesTaken: roll.edgesTaken + by })}
          />
        )}
        <div class="beside">
          <More title={t("step_by_step")}>
            <DiceSteps lines={dice.explain(faces, result.twist, 0)} />
          </More>
          <Button onPress={() => enter({ faces: null, rerolled: 0, edgesTaken: 0, added: null })}>
            {t("clear_dice")}
          </Button>
        </div>
      </div>
    </>
  );
}
