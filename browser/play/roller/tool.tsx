// The dice roller: a panel for each way that the game rolls.

import { present } from "../../shared/lists";
import type { Dice, FacetDice } from "../dice/dice";
import { miscountOf } from "../dice/due";
import { FACET_DICE, RESONANCE, skillDice } from "../dice/listed";
import { isReadable, rolled } from "../dice/typing";
import { HAS, RULES } from "../game/game";
import { t } from "../game/words";
import { OWN_ROLLS, OwnRollForm } from "../member/own-roll";
import { Stepper, Tick } from "../parts/controls";
import { DiceEntry, DiceShown, DiceSteps } from "../parts/dice";
import { Panel, Row } from "../parts/layout";
import { Bar, Log } from "../parts/past";
import { tell } from "../rules/telling";
import { type Asked, USUAL_ASKED } from "../store/drafts";
import { roller } from "../store/saves";

const HIGHEST_FACET = 20;

export function RollerTool() {
  return (
    <>
      <div class="halves">
        {RULES.flower && (
          <Panel title={RESONANCE.title}>
            <p class="hint">
              <a href="character.html">{t("resonance_hint")}</a>
            </p>
            <Throw dice={RESONANCE} counts={[3]} exactly={3} />
          </Panel>
        )}
        {FACET_DICE.map((dice) => (
          <FacetPanel key={dice.name} dice={dice} />
        ))}
        {OWN_ROLLS.map((roll) => (
          <Panel key={roll.id} title={roll.name}>
            <OwnRollForm roll={roll} onRoll={(line) => roller.change(() => tell(line))} />
          </Panel>
        ))}
      </div>
      <Log save={roller} />
      <Bar save={roller} />
    </>
  );
}

function askedOf(dice: Dice) {
  const asked = roller.read().draft[dice.name] ?? USUAL_ASKED;
  const ask = (values: Partial<Asked>) =>
    roller.enter((draft) => Object.assign(draft, { [dice.name]: { ...asked, ...values } }));
  return { asked, ask };
}

function FacetPanel({ dice }: { dice: FacetDice }) {
  const { asked, ask } = askedOf(dice);
  const { facet, skill, season, key, moreDice, facing, needed } = asked;
  const due = Math.max(1, facet + (skill ? skillDice(dice, season) : 0) + moreDice);
  const counts = dice.counts(due, facing, key);
  const skillGrows = skillDice(dice, 2) > skillDice(dice, 1);
  return (
    <Panel title={dice.title}>
      <div class="column">
        <Stepper
          label={t("facet")}
          value={facet}
          most={RULES.facets.max ?? HIGHEST_FACET}
          onStep={(by) => ask({ facet: facet + by })}
        />
        {skill && skillGrows && (
          <Stepper
            label={t("season")}
            value={season}
            least={1}
            most={RULES.skillDice[dice.name].length}
            onStep={(by) => ask({ season: season + by })}
          />
        )}
      </div>
      <Row>
        {HAS.skills > 0 && (
          <Tick checked={skill} onToggle={() => ask({ skill: !skill })}>
            {t("any_skill")}
          </Tick>
        )}
        {HAS.key > 0 && (
          <Tick checked={key} onToggle={() => ask({ key: !key })}>
            {t("mark_key")}
          </Tick>
        )}
      </Row>
      <div class="column">
        {counts.map((count, side) => (
          <Stepper
            key={side}
            label={dice.sides[side] || t("dice")}
            value={count}
            least={1}
            most={dice.most}
            onStep={(by) =>
              ask(side ? { facing: count + by } : { moreDice: moreDice + Math.min(due, dice.most) - due + by })
            }
          />
        ))}
        {dice.mostNeeded > 0 && (
          <Stepper
            label={t("successes_needed")}
            value={needed}
            least={1}
            most={dice.mostNeeded}
            onStep={(by) => ask({ needed: needed + by })}
          />
        )}
      </div>
      <p class="hint chances">{dice.chances(counts, key, needed)}</p>
      <Throw dice={dice} counts={counts} exactly={dice.throwWhole && counts[0]} />
    </Panel>
  );
}

function Throw({ dice, counts, exactly }: { dice: Dice; counts: number[]; exactly?: number }) {
  const { asked, ask } = askedOf(dice);
  const last = roller.read().state[dice.name];
  const twist = { key: last?.key ?? false, successOn: 0 };

  function roll() {
    roller.change((state, draft) => {
      const faces = rolled(asked.typed, counts, dice);
      tell(present([`${dice.title}:`, dice.verdict(faces, { key: asked.key, successOn: 0 }, asked.needed)]).join(" "));
      tell(`(${dice.sides.map((_, side) => faces[side].join(" ")).join(" / ")})`);
      // Nothing hangs on a roll here, so dice of another number are read, with a word about it.
      const miscounts = counts.map((_, side) => miscountOf(faces[side], side, { dice, counts, exploding: false }));
      const miscount = exactly ? "" : present(miscounts).join(" ");
      state[dice.name] = { faces, key: asked.key, miscount };
      // A Key word is marked for one roll.
      draft[dice.name] = { ...asked, key: false, typed: [] };
    });
  }

  // The last roll must not pass for the result of what cannot be read.
  const isShown = last && asked.typed.every((text) => isReadable(text, dice, exactly));
  return (
    <>
      <DiceEntry dice={dice} typed={asked.typed} exactly={exactly} onType={(typed) => ask({ typed })} onRoll={roll} />
      {isShown && (
        <div class="rolled">
          <DiceShown dice={dice} faces={last.faces} twist={twist} />
          {last.miscount && <p class="problem">{last.miscount}</p>}
          <p class="verdict">{dice.verdict(last.faces, twist, asked.needed)}</p>
          <DiceSteps lines={dice.explain(last.faces, twist, asked.needed)} />
        </div>
      )}
    </>
  );
}
