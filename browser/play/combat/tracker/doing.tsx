// Carries out a task: with one press, or by asking for each of its dice in turn.

import { useState } from "preact/hooks";
import { numbersIn } from "../../../shared/rolls/throwing";
import { t } from "../../game/words";
import { Button, TextField } from "../../parts/controls";
import { guardAgainstRepeat } from "../../parts/double-taps";
import { Row } from "../../parts/layout";
import { tell } from "../../rules/telling";
import { type Answer, type Call, faultIn, notationOf, takesTotal, thrownByPage, typedIn } from "../rules/dice";
import type { Fight } from "../rules/fight";
import { type Task, tryOut, usesRealDice } from "../rules/turns";
import { enter, playInFight, save } from "../save";

interface DoingProps {
  fight: Fight;
  task: Task;
  label: string;
  /** It is the GM's choice, and not the rules' own doing. */
  isChoice: boolean;
}

export function Doing({ fight, task, label, isChoice }: DoingProps) {
  const { state, draft } = save.read();
  const trial = usesRealDice(fight, task, state.realDice) ? tryOut(fight, task, draft.answers) : null;
  if (!trial?.wanted) {
    const thrower = trial ? typedIn(draft.answers) : thrownByPage;
    const carryOut = () =>
      playInFight((now) => {
        // A move that tells nothing could not be undone.
        if (!isChoice) tell(t("log_no_reaction"));
        task.run(now, thrower);
      });
    return (
      <Row>
        <Button class="main wide" onPress={carryOut}>
          {label}
        </Button>
      </Row>
    );
  }

  const { wanted, answered } = trial;
  function answer(numbers: number[]) {
    const answers: Answer[] = [...answered, { notation: notationOf(wanted.handful), numbers }];
    if (tryOut(fight, task, answers).wanted) enter({ answers, typed: "" });
    else playInFight((now) => task.run(now, typedIn(answers)));
  }
  const soFar = trial.lines.slice(isChoice ? 1 : 0).join(" ");
  return (
    <>
      {isChoice && <p class="verdict">{label}</p>}
      <p class="so-far" role="status">
        {soFar}
      </p>
      <Typing call={wanted} typed={draft.typed} onAnswer={answer} />
      {answered.length > 0 && (
        <Row>
          <Button repeats onPress={() => enter({ answers: answered.slice(0, -1), typed: "" })}>
            {t("fight_retype")}
          </Button>
        </Row>
      )}
    </>
  );
}

function hintFor(call: Call): string {
  const { count, explodes, reroll } = call.handful;
  if (takesTotal(call)) return t("fight_type_total");
  if (explodes || reroll !== undefined) return t("fight_type_again");
  return count > 1 ? t("fight_type_each") : "";
}

/** Left blank, the page throws these dice. */
function Typing({ call, typed, onAnswer }: { call: Call; typed: string; onAnswer: (numbers: number[]) => void }) {
  const [refused, setRefused] = useState<string | null>(null);
  const { count, faces, explodes, reroll } = call.handful;
  const numbers = numbersIn(typed);
  const isBlank = !typed.trim();
  const fault = numbers ? faultIn(numbers, call) : t("fight_not_numbers");
  const isOneNumber = takesTotal(call) || (count === 1 && !explodes && reroll === undefined);
  function submit(event: Event) {
    event.preventDefault();
    guardAgainstRepeat();
    setRefused(!isBlank && fault ? typed : null);
    if (isBlank) onAnswer(thrownByPage(call));
    else if (numbers && !fault) onAnswer(numbers);
  }
  return (
    <form onSubmit={submit}>
      <Row class="adding">
        <TextField
          label={t("fight_type", { what: call.purpose, dice: notationOf(call.handful) })}
          value={typed}
          numeric={isOneNumber && Math.min(...faces) >= 0}
          onType={(next) => enter({ typed: next })}
          problem={refused === typed && (fault ?? false)}
        />
        <button type="submit" class="main">
          {t(isBlank ? "roll" : "fight_enter")}
        </button>
      </Row>
      <p class="hint">
        {hintFor(call)} {t("fight_type_or_roll")}
      </p>
    </form>
  );
}
