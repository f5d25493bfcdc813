// The dice of a resonance roll, with the powers that could be used on them, their reroll and their nudging.

import { toggled, upTo } from "../../shared/lists";
import { RESONANCE } from "../dice/listed";
import { rolled } from "../dice/typing";
import { listed, t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button } from "../parts/controls";
import { DiceEntry, DiceShown } from "../parts/dice";
import { Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { type Offer, whyNotUsable } from "../rules/offers";
import { aidsIn, choicesIn, effectsIn, pipsTurned } from "../rules/resonance";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
import type { Hand } from "../store/drafts";
import { EffectsAtWork, Offers } from "./powers";

const HIGHEST = 6;

/** The dice keep their places while they are turned. */
function shownIn({ dice, turned }: Hand): number[] {
  return turned?.to ?? dice.toSorted();
}

export function ChangingDice({ member }: { member: Member }) {
  const { save, table, draft } = useMember(member);
  const { hand } = draft;
  const aids = aidsIn(table, member, hand.picked, draft.roll.agreed);
  const twist = { key: false, successOn: 0, wider: aids.wider };
  const isPastRerolling = Boolean(hand.rerolled) || pipsTurned(hand) > 0;
  const comesTooLate = ({ effects }: Offer) => isPastRerolling && effects.every(({ gain }) => gain === "reroll");
  const offers = choicesIn(table, member, hand.picked).filter(
    (one) => !whyNotUsable(table, one, "") && !comesTooLate(one),
  );
  const mayReroll = aids.reroll > 0 && !isPastRerolling;
  const again = mayReroll ? (hand.again ?? []).slice(-aids.reroll) : [];
  const pick = (at: number) => save.enter((next) => Object.assign(next.hand, { again: toggled(again, at), typed: "" }));
  return (
    <>
      <div class="rolled verdict" role="status">
        <DiceShown
          dice={RESONANCE}
          faces={[shownIn(hand)]}
          twist={twist}
          picked={again}
          onPick={mayReroll ? pick : undefined}
        />
        {RESONANCE.verdict([hand.dice], twist, 0)}
      </div>
      {mayReroll && <p class="hint">{t("reroll_hint", { n: aids.reroll })}</p>}
      {again.length > 0 && <Rerolling member={member} again={again} />}
      {!again.length && (aids.nudge > 0 || pipsTurned(hand) > 0) && <Nudging member={member} pips={aids.nudge} />}
      <EffectsAtWork effects={effectsIn(table, member, hand.picked)} member={member} />
      <Offers offers={offers} concerned={member} />
    </>
  );
}

function Rerolling({ member, again }: { member: Member; again: number[] }) {
  const { save, draft } = useMember(member);
  const shown = shownIn(draft.hand);
  function reroll() {
    const [faces] = rolled([draft.hand.typed], [again.length], RESONANCE);
    const dice = shown.map((face, at) => faces[again.indexOf(at)] ?? face);
    save.change((_, { hand }) => {
      const was = listed(again.map((at) => shown[at]));
      tell(t("log_rerolls", { name: nameFor(member.who), faces: was, what: listed(faces) }));
      Object.assign(hand, { dice, rerolled: again.length, again: [], typed: "", turned: null, spared: null });
    });
  }
  return (
    <DiceEntry
      dice={RESONANCE}
      typed={[draft.hand.typed]}
      due={{ dice: RESONANCE, counts: [again.length], exploding: false }}
      rolling={t("reroll_picked")}
      onType={([typed]) => save.enter(({ hand }) => Object.assign(hand, { typed }))}
      onRoll={reroll}
    />
  );
}

function Nudging({ member, pips }: { member: Member; pips: number }) {
  const { save, draft } = useMember(member);
  const shown = shownIn(draft.hand);
  const from = draft.hand.turned?.from ?? shown;
  const left = pips - pipsTurned(draft.hand);

  function button(at: number, by: number) {
    const face = shown[at] + by;
    const isBack = Math.abs(face - from[at]) < Math.abs(shown[at] - from[at]);
    const turn = () =>
      save.change((_, { hand }) => {
        tell(t("log_turns", { name: nameFor(member.who), before: shown[at], after: face }));
        const dice = hand.dice.with(hand.dice.indexOf(shown[at]), face);
        Object.assign(hand, { dice, turned: { from, to: shown.with(at, face) }, spared: null });
      });
    return (
      <Button
        label={t(by > 0 ? "turn_up" : "turn_down", { face: shown[at] })}
        refused={face < 1 || face > HIGHEST || (left <= 0 && !isBack)}
        repeats
        onPress={turn}
      >
        {by > 0 ? "+" : "−"}
      </Button>
    );
  }

  return (
    <>
      <p class="hint" role="status">
        {t("pips_left", { n: Math.max(0, left) })}
      </p>
      <Row class="nudging">
        {upTo(shown.length).map((at) => (
          <div key={at}>
            {button(at, 1)}
            <b>{shown[at]}</b>
            {button(at, -1)}
          </div>
        ))}
      </Row>
    </>
  );
}
