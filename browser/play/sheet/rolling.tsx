// A Facet, rolled from the sheet.

import { useState } from "preact/hooks";
import { present } from "../../shared/lists";
import { FACET_DICE } from "../dice/listed";
import { called, t } from "../game/words";
import { FacetChoice, RollChoices, Throwing } from "../member/roll-form";
import { useMember } from "../parts/at-table";
import { Button, Chips } from "../parts/controls";
import { Panel } from "../parts/layout";
import { nameFor } from "../rules/character";
import { NO_ROLL, payForRoll, reckon } from "../rules/rolls";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";

const NO_INTENT = { goal: "", declaresAdvance: false };

export function Rolling({ member }: { member: Member }) {
  const { save, table, draft, change } = useMember(member);
  const [chosen, setChosen] = useState(FACET_DICE[0].name);
  const { roll } = draft;
  // Dice that were thrown before the page was opened are known only by their shape.
  const fitting = FACET_DICE.filter(
    (one) => !roll.faces || roll.faces.length === (one.throwWhole ? 2 : one.sides.length),
  );
  const dice = fitting.find(({ name }) => name === chosen) ?? fitting[0] ?? FACET_DICE[0];
  const result = reckon(table, member, roll, NO_INTENT, dice);
  const { faces } = result;
  const isChanged = faces && result.successes !== dice.score(faces, result.twist).successes;
  const verdict =
    faces &&
    present([dice.verdict(faces, result.twist, 0), isChanged && t("in_all", { n: result.successes })]).join(" ");

  function choose(name: string) {
    setChosen(name);
    save.enter((next) => Object.assign(next, { roll: NO_ROLL }));
  }

  function keep() {
    change((own, next, entered) => {
      tell(`${t("log_rolls", { name: nameFor(own.who), what: called(result.facet) })} ${verdict}`);
      payForRoll(own, roll, reckon(next, own, roll, NO_INTENT, dice), true);
      entered.roll = NO_ROLL;
    });
  }

  return (
    <Panel title={dice.title} class="on-screen">
      {FACET_DICE.length > 1 && (
        <Chips
          label={t("dice")}
          options={FACET_DICE.map(({ name, title }) => ({ id: name, name: title }))}
          value={dice.name}
          onChoose={choose}
        />
      )}
      <FacetChoice member={member} result={result} />
      <RollChoices member={member} dice={dice} result={result} />
      <Throwing member={member} dice={dice} result={result} />
      {verdict && (
        <>
          <p class="verdict" role="status">
            {verdict}
          </p>
          <Button class="main" onPress={keep}>
            {t("keep_roll")}
          </Button>
        </>
      )}
    </Panel>
  );
}
