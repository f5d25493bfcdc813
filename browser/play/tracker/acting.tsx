// One character's action: what they roll, what it comes to, and what they do with it.

import { present } from "../../shared/lists";
import { FIGHT_DICE } from "../dice/listed";
import { FIGHTS, nameOf } from "../game/game";
import { called, listed, t } from "../game/words";
import { EffectsAtWork, Offers } from "../member/powers";
import { FacetChoice, RollChoices, sideLabel, Throwing, useRoll } from "../member/roll-form";
import { Button, Chips, Stepper } from "../parts/controls";
import { Fact, More, Row } from "../parts/layout";
import { type Attempt, act, shortfall, skipAction, whyNotPlayed } from "../rules/acting";
import { filledIn, nameFor } from "../rules/character";
import { type Cue, choicesAt, type Offer } from "../rules/offers";
import { ANY_SKILL, isBlocked, NO_FACET, NO_ROLL, NO_SKILL, type Reckoning, signed } from "../rules/rolls";
import { encounterOf, type Fight, type Member, type Table } from "../rules/table";
import { useFight } from "./standing";

const MOST_ENTERED = 99;

interface ActingProps {
  fight: Fight;
  actor: Member;
  result: Reckoning;
}

/** Such as "Daring, with Rowing · Yang dice 4 · Yin dice 2". */
function inBrief({ facet, skill, counts, isSpell, twist }: Reckoning, keyWord: string): string {
  if (isSpell) return t("spell");
  const name = facet === NO_FACET ? t("skill_alone") : called(facet);
  const means = present([
    skill !== NO_SKILL && (skill === ANY_SKILL ? t("skill") : nameOf("skills", skill)),
    twist.key && keyWord,
  ]);
  const dice = counts.map((count, side) => `${sideLabel(FIGHT_DICE, side)}\u00a0${count}`);
  return [means.length ? t("roll_with", { name, what: listed(means) }) : name, ...dice].join(" · ");
}

export function Acting({ fight, actor, result }: ActingProps) {
  const { save, table, draft } = useFight(fight);
  const cue: Cue = fight.round ? { ...result.cue, moments: ["turn", ...result.cue.moments] } : result.cue;
  // What is for a blocked Facet alone would be paid for in vain.
  const hasBlockedFacet = isBlocked(table, actor, result.facet, draft.roll.agreed, cue.goal);
  // Nor can a die be set once they are thrown.
  const comesTooLate = ({ effects }: Offer) => draft.roll.faces && effects.every(({ gain }) => gain === "attuned");
  const offers = choicesAt(table, hasBlockedFacet ? { ...cue, facet: "" } : cue).filter((one) => !comesTooLate(one));
  const intents = [
    { id: "contribute", name: t("to_contribute") },
    { id: "advance", name: t("to_advance") },
  ];
  return (
    <div class="acting">
      {fight.round > 0 && !FIGHTS.banksSurplus && (
        <Chips
          label={t("declares")}
          options={intents}
          value={draft.declaresAdvance ? "advance" : "contribute"}
          onChoose={(id) => save.enter((next) => Object.assign(next, { declaresAdvance: id === "advance" }))}
        />
      )}
      <More title={inBrief(result, draft.roll.keyWord)}>
        {fight.round > 0 && <FacetChoice member={actor} result={result} />}
        {!result.isSpell && <RollChoices member={actor} dice={FIGHT_DICE} result={result} />}
      </More>
      {offers.length > 0 && (
        <More title={t("could_use", { n: offers.length })}>
          <Offers offers={offers} concerned={actor} isRollFull={result.counts[0] >= FIGHT_DICE.most} />
        </More>
      )}
      {result.isSpell ? (
        <Casting fight={fight} actor={actor} result={result} />
      ) : (
        <Throwing member={actor} dice={FIGHT_DICE} result={result} />
      )}
      <Totals actor={actor} result={result} />
      <Moves fight={fight} actor={actor} result={result} />
    </div>
  );
}

function Casting({ fight, actor, result }: ActingProps) {
  return (
    <>
      <Fact label={nameFor(actor.who)}>{filledIn(actor.who.spell_pieces).join(", ")}</Fact>
      <Fact label={encounterOf(fight).name}>{encounterOf(fight).spellPieces.join(", ")}</Fact>
      <EffectsAtWork effects={result.offered} member={actor} />
      <p class="hint">{t("spell_cost", { n: result.magicCost, total: actor.who.magic })}</p>
    </>
  );
}

/** The dice fill these in. A result that is called across the table can be entered here directly. */
function Totals({ actor, result }: Omit<ActingProps, "fight">) {
  const { roll, record } = useRoll();
  const totals = present([
    { label: FIGHT_DICE.scored[0], value: result.successes },
    FIGHTS.gmPays && !result.isSpell && { label: FIGHT_DICE.scored[1], value: result.gmPoints },
  ]);
  function step(side: number, by: number) {
    const added = roll.added ?? [0, 0];
    const isAtZero = totals[side].value === 0 && by < 0;
    const values = { added: added.with(side, added[side] + (isAtZero ? 0 : by)) as [number, number] };
    // Dice that no longer fit give way to the result.
    const misfits = result.miscount ? { faces: null, typed: [] } : {};
    record(t("log_enters", { name: nameFor(actor.who) }), { ...values, ...misfits }, `${actor.id} result`);
  }
  return (
    <>
      {!result.isSpell && <p class="part">{t(result.faces ? "comes_to" : "or_enter")}</p>}
      {!result.isSpell && !result.faces && result.bonus !== 0 && (
        <p class="hint">{t("effects_not_added", { n: signed(result.bonus) })}</p>
      )}
      <Row class="pair">
        {totals.map(({ label, value }, side) => (
          <Stepper
            key={label}
            label={label}
            value={result.isEntered ? value : null}
            most={MOST_ENTERED}
            onStep={(by) => step(side, by)}
          />
        ))}
      </Row>
    </>
  );
}

function Moves({ fight, actor, result }: ActingProps) {
  const { table, draft, goal, move } = useFight(fight);
  const { roll, declaresAdvance } = draft;
  const attemptBy = (member: Member, advances: boolean): Attempt => ({
    member,
    roll,
    intent: { goal, declaresAdvance },
    advances,
  });
  const finishing = (play: (next: Table, now: Fight, member: Member) => void) => () =>
    move((next, now, entered) => {
      const member = next.party.find(({ id }) => id === actor.id);
      if (!member || member.actions !== actor.actions) return;
      play(next, now, member);
      Object.assign(entered, { roll: NO_ROLL, actor: null });
    });
  const acting = (advances: boolean) =>
    finishing((next, now, member) => {
      if (!whyNotPlayed(next, now, attemptBy(member, advances))) act(next, now, attemptBy(member, advances));
    });

  const mayContribute = !fight.round || FIGHTS.banksSurplus || !declaresAdvance;
  const mayAdvance = fight.round > 0 && (FIGHTS.banksSurplus || declaresAdvance);
  const againstContributing = whyNotPlayed(table, fight, attemptBy(actor, false));
  const againstAdvancing = whyNotPlayed(table, fight, attemptBy(actor, true));
  /** A reason is shown once. That for the wrong number of dice is shown beside the dice. */
  function refusal(reason: string | null, isShownAlready: boolean): string | boolean {
    if (!reason) return !result.isEntered;
    return isShownAlready || reason === result.miscount || reason;
  }
  const short = shortfall(fight, result);
  const isLost = !FIGHTS.banksSurplus && short > 0 && result.isEntered;
  return (
    <div class="controls">
      {mayContribute && (
        <Button class="main" refused={refusal(againstContributing, false)} onPress={acting(false)}>
          {t("contribute")}
        </Button>
      )}
      {mayAdvance && (
        <Button
          class="main"
          refused={refusal(againstAdvancing, mayContribute && againstContributing !== null)}
          onPress={acting(true)}
        >
          {isLost ? t("fall_short", { n: short }) : t("advance_goal", { name: called(goal) })}
        </Button>
      )}
      {!result.isEntered && <Button onPress={finishing((_, __, member) => skipAction(member))}>{t("pass")}</Button>}
    </div>
  );
}
