// One of the designer's rolls: what the player brings, the dice, and what they come to.

import { useContext, useState } from "preact/hooks";
import { dieShown, explainThrow, verdictOf } from "../../shared/rolls/explaining";
import { numbersIn, readThrow, type Throw, throwRoll } from "../../shared/rolls/throwing";
import type { OwnRoll } from "../../shared/rolls/tree";
import { capitalised } from "../../shared/text";
import { FIGHTS, GAME } from "../game/game";
import { t, WORDS } from "../game/words";
import { AtTable } from "../parts/at-table";
import { Chips, Stepper, TextField } from "../parts/controls";
import { DiceSteps } from "../parts/dice";
import { guardAgainstRepeat } from "../parts/double-taps";
import { showThrow } from "../parts/landing";
import { roller } from "../store/saves";

/** That for encounters is rolled with a Facet, like ours. */
export const OWN_ROLLS = GAME.rolls.filter(({ id }) => `rolls/${id}` !== FIGHTS.dice);

interface Props {
  roll: OwnRoll;
  /** A character's numbers, by their labels, of which one may be the first thing that they bring. */
  scores?: [string, number][];
  onRoll: (line: string) => void;
}

export function OwnRollForm({ roll, scores = [], onRoll }: Props) {
  const [stepped, setStepped] = useState(roll.inputs.map(({ usual }) => usual));
  const [chosen, setChosen] = useState("");
  const [typed, setTyped] = useState("");
  const [last, setLast] = useState<Throw | "unreadable" | null>(null);
  const [logged, setLogged] = useState("");
  // A roll that Undo has taken out of the log leaves the table too.
  const { past } = (useContext(AtTable).save ?? roller).read();
  const isUndone = !past.some(({ lines }) => lines[0].includes(logged));
  const offered = scores.filter(([, score]) => roll.inputs[0]?.values.includes(score));
  const score = offered.find(([label]) => label === chosen);
  const brought = score ? stepped.with(0, score[1]) : stepped;

  function step(at: number, by: number) {
    const { values } = roll.inputs[at];
    setStepped(brought.with(at, values[values.indexOf(brought[at]) + by]));
    if (at === 0) setChosen("");
  }

  function submit(event: Event) {
    event.preventDefault();
    guardAgainstRepeat();
    const given = numbersIn(typed);
    const thrown = given && (given.length ? readThrow(roll, brought, given) : throwRoll(roll, brought));
    setLast(thrown ?? "unreadable");
    if (!thrown) return;
    setTyped("");
    const line = `${roll.name}${score ? `, ${chosen}` : ""}: ${verdictOf(thrown, WORDS)} [${thrown.faces.join(" ")}]`;
    setLogged(line);
    showThrow(event.currentTarget as Element);
    onRoll(line);
  }

  return (
    <>
      {offered.length > 0 && (
        <Chips
          label={capitalised(roll.inputs[0].name)}
          options={offered.map(([name, value]) => ({ id: name, name, note: String(value) }))}
          value={chosen}
          onChoose={setChosen}
        />
      )}
      <div class="column">
        {roll.inputs.map(({ name, values }, at) => (
          <Stepper
            key={name}
            label={capitalised(name)}
            value={brought[at]}
            least={values[0]}
            most={values[values.length - 1]}
            onStep={(by) => step(at, by)}
          />
        ))}
      </div>
      <form class="controls dice-entry" onSubmit={submit}>
        <button type="submit" class="main">
          {t(typed.trim() ? "read_dice" : "roll")}
        </button>
        <TextField
          label={t("type_dice")}
          value={typed}
          problem={last === "unreadable" && t("own_bad_faces")}
          onType={setTyped}
        />
      </form>
      {last && last !== "unreadable" && !isUndone && <Thrown thrown={last} />}
    </>
  );
}

function Thrown({ thrown }: { thrown: Throw }) {
  return (
    <div class="rolled">
      {thrown.pools.map(({ dice }, pool) => (
        <p key={pool} class="thrown">
          {dice.map((die, at) => {
            const Tag = die.kept ? "span" : "del";
            return (
              <Tag key={at} class="named">
                <span class="die own">{dieShown(die)}</span>
              </Tag>
            );
          })}
        </p>
      ))}
      <p class="verdict" role="status">
        {verdictOf(thrown, WORDS)}
      </p>
      <DiceSteps lines={explainThrow(thrown, WORDS)} />
    </div>
  );
}
