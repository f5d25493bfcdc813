// A character's roll of a Facet: what they roll with, the dice, and what those come to.

import { present, toggled } from "../../shared/lists";
import type { Faces, FacetDice } from "../dice/dice";
import { rerolled, throwDue } from "../dice/due";
import { affinitiesOf } from "../dice/elemental";
import { HAS, nameOf, RULES } from "../game/game";
import { called, t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button, Chips, NO_OPTION, Select, Stepper, Tick } from "../parts/controls";
import { DiceEntry, DiceShown, DiceSteps, inWords } from "../parts/dice";
import { More, Row } from "../parts/layout";
import { isMarked, nameFor, today } from "../rules/character";
import {
  ANY_SKILL,
  canAdvanceWith,
  isBlocked,
  NO_FACET,
  NO_SKILL,
  type Reckoning,
  type Roll,
  SPELL,
  signed,
} from "../rules/rolls";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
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
  const enter = (values: Partial<Roll>) => save.enter(({ roll }) => Object.assign(roll, values));
  /** As `enter`, but it is a step of its own in the log, for Undo. */
  function record(line: string, values: Partial<Roll>, field?: string) {
    save.change((_, { roll }) => {
      tell(line);
      Object.assign(roll, values);
    }, field);
  }
  return { roll: draft.roll, enter, record };
}

export function FacetChoice({ member, result }: Omit<Props, "dice">) {
  const { table, goal } = useTable();
  const { roll, enter } = useRoll();
  const { facets } = today(member.who);
  const options = RULES.facets.names.map((facet) => {
    const blocked = isBlocked(table, member, facet, roll.agreed, goal);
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
  function step(side: number, by: number) {
    const change = by - result.excess[side];
    enter(side ? { moreFacing: roll.moreFacing + change } : { moreDice: roll.moreDice + change });
  }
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
            onStep={(by) => step(side, by)}
          />
        ))}
      </Row>
    </>
  );
}

const UNTHROWN = { faces: null, picked: [], rerolled: 0, edgesTaken: 0, added: null };

export function Throwing({ member, dice, result }: Props) {
  const { roll, enter, record } = useRoll();
  const due = result.thrown;
  const { attuned = "" } = result.twist;
  function onRoll() {
    // Where one side has had to be typed again, the other's dice stand.
    const thrown = throwDue(roll.typed, due, roll.faces ? { faces: roll.faces, spares: roll.spares } : undefined);
    const line = t("log_rolls", { name: nameFor(member.who), what: inWords(dice, thrown.faces) });
    const setting = attuned && t("roll_attuned", { element: t(attuned) });
    // It is too late to set a die once they are thrown.
    record(present([line, setting]).join(" "), { ...UNTHROWN, ...thrown, attuned });
  }
  return (
    <>
      <EffectsAtWork effects={result.offered} member={member} />
      {!result.faces && <Elements result={result} />}
      {result.miscount && dice.throwWhole && <p class="problem">{result.miscount}</p>}
      {result.faces ? (
        <Thrown member={member} dice={dice} result={result} faces={result.faces} />
      ) : (
        <DiceEntry
          dice={dice}
          exactly={dice.throwWhole && result.counts[0]}
          due={dice.throwWhole ? undefined : due}
          wasRead={result.miscount !== null}
          typed={roll.typed}
          onType={(typed) => enter({ typed })}
          onRoll={onRoll}
        />
      )}
    </>
  );
}

/** What the encounter makes of the elements, and the die that could be set to one. */
function Elements({ result: { twist, settable } }: Pick<Props, "result">) {
  const { enter } = useRoll();
  const affinities = affinitiesOf(twist.weakTo, twist.resists);
  return (
    <>
      {affinities && <p class="at-work">{affinities}</p>}
      {settable.map((element) => (
        <Tick
          key={element}
          checked={element === twist.attuned}
          onToggle={() => enter({ attuned: element === twist.attuned ? "" : element })}
        >
          {t("set_die", { element: t(element) })}
        </Tick>
      ))}
    </>
  );
}

function Thrown({ member, dice, result, faces }: Props & { faces: Faces }) {
  const { roll, enter, record } = useRoll();
  const name = nameFor(member.who);
  const picked = (roll.picked ?? []).filter((at) => at < faces[0].length);
  const mayReroll = result.rerollsLeft > 0;

  /** They are rolled together, and once. */
  function reroll(places: number[]) {
    const before = roll.faces && roll.spares ? { faces: roll.faces, spares: roll.spares } : { faces, spares: [] };
    const after = rerolled(before, places, result.thrown);
    const [was, now] = [faces, after.faces].map(([own]) => inWords(dice, [present(places.map((at) => own[at]))]));
    const values = { ...after, picked: [], rerolled: roll.rerolled + result.rerollsLeft };
    record(t("log_rerolls", { name, faces: was, what: now }), values);
  }

  function pick(at: number) {
    const places = toggled(picked, at);
    if (places.length >= Math.min(result.rerollsLeft, faces[0].length)) reroll(places);
    else enter({ picked: places });
  }

  const adjustments = present([
    ...result.adjustments,
    roll.added?.[1] && `${t("step_by_hand")}: ${dice.scored[1]} ${signed(roll.added[1])}.`,
    result.adjustments.length > 0 && t("in_all", { n: result.successes }),
  ]);
  return (
    <div class="rolled">
      <div role="status">
        <DiceShown
          dice={dice}
          faces={faces}
          twist={result.twist}
          picked={picked}
          onPick={mayReroll ? pick : undefined}
        />
      </div>
      {mayReroll && <p class="hint">{t("reroll_hint", { n: result.rerollsLeft })}</p>}
      {mayReroll && picked.length > 0 && <Button onPress={() => reroll(picked)}>{t("reroll_picked")}</Button>}
      {result.edges > 0 && (
        <Stepper
          label={t("edges_taken")}
          value={Math.min(roll.edgesTaken, result.edges)}
          most={result.edges}
          onStep={(by) => enter({ edgesTaken: Math.min(roll.edgesTaken, result.edges) + by })}
        />
      )}
      <div class="beside">
        <More title={t("step_by_step")}>
          <DiceSteps lines={[...dice.explain(faces, result.twist, 0), ...adjustments]} />
        </More>
        <Button onPress={() => record(t("log_clears", { name }), { ...UNTHROWN, attuned: roll.attuned || undefined })}>
          {t("clear_dice")}
        </Button>
      </div>
    </div>
  );
}
