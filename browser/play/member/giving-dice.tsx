// The end of a resonance roll: a die for each hex, the costs that are spared, and what follows from the roll.

import { Fragment } from "preact";
import { unique } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import { RESONANCE } from "../dice/listed";
import { FLOWER, GAME } from "../game/game";
import { listed, t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button, Select, TextField, Tick } from "../parts/controls";
import { Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { type AtWork, amountOf } from "../rules/effects";
import { giftLine, hexName } from "../rules/flower";
import { sceneOf } from "../rules/journey";
import { receiverOf } from "../rules/powers";
import { aidsIn, effectsIn, finishRoll, giftTo, keyInHand, payCosts, pipsTurned, sparedIn } from "../rules/resonance";
import type { Member, Table } from "../rules/table";
import { tell, unheard } from "../rules/telling";
import { EMPTY_HAND } from "../store/drafts";
import { WhichThings } from "./which-things";

export function GivingDice({ member }: { member: Member }) {
  const { save, table, draft, change } = useMember(member);
  const { hand } = draft;
  const { picked, dice, names } = hand;
  const { agreed } = draft.roll;
  const aids = aidsIn(table, member, picked, agreed);
  const spared = sparedIn(member, hand, aids.spare);
  const isOverdrawn = pipsTurned(hand) > aids.nudge;

  function swap(place: number, face: number) {
    const swapped = dice.with(dice.indexOf(face), dice[place]).with(place, face);
    save.enter((next) => Object.assign(next.hand, { dice: swapped, spared: null }));
  }

  /** With none to spare, the one that was chosen first gives way. */
  function toggleSpared(place: number) {
    const chosen = spared.includes(place) ? spared.filter((other) => other !== place) : [place, ...spared];
    save.enter((next) => Object.assign(next.hand, { spared: chosen.slice(0, aids.spare) }));
  }

  function clear() {
    change(({ who }, _, next) => {
      tell(t("log_clears", { name: nameFor(who) }));
      next.hand = { ...EMPTY_HAND, picked, typed: hand.typed };
    });
  }

  function apply() {
    const verdict = RESONANCE.verdict([dice], { key: false, successOn: 0, wider: aids.wider }, 0);
    const asked = effectsIn(table, member, picked).map(({ key }) => key);
    change((own, next, entered) => {
      const { journey } = next;
      tell(t("log_resonance", { name: nameFor(own.who), faces: listed(dice.toSorted()), what: verdict }));
      finishRoll(next, own, hand, agreed);
      if (journey && sceneOf(journey)?.checks) journey.checks[own.id] = (journey.checks[own.id] ?? 0) + 1;
      Object.assign(entered, { hand: EMPTY_HAND, actor: null });
      entered.roll.agreed = agreed.filter((key) => !asked.includes(key));
    });
  }

  return (
    <>
      <p class="hint">{t("give_dice")}</p>
      {picked.map((at, place) => {
        const [hex, name] = [member.who.flower[at], hexName(member.who.flower, at)];
        const gift = giftTo(hex, dice[place], spared.includes(place));
        return (
          <Row key={at} class="gift">
            <Select
              label={t("die_for", { name })}
              options={unique(dice.toSorted()).map((face) => ({ id: String(face), name: String(face) }))}
              value={String(dice[place])}
              onChoose={(face) => swap(place, Number(face))}
            />
            <span>{capitalised(giftLine(hex, gift))}</span>
            {aids.spare > 0 && FLOWER.costFaces.includes(dice[place]) && (
              <Tick checked={spared.includes(place)} onToggle={() => toggleSpared(place)}>
                {t("spare_hex", { name })}
              </Tick>
            )}
            {gift[1] === "afflicted" && (
              <TextField
                label={t("affliction")}
                value={names[place]}
                suggestions={GAME.entries.afflictions.map((one) => one.name)}
                onType={(typed) => save.enter((next) => next.hand.names.splice(place, 1, typed))}
              />
            )}
          </Row>
        );
      })}
      <Afterwards member={member} />
      <Row>
        <Button class="main" refused={isOverdrawn && t("too_many_pips")} onPress={apply}>
          {t("apply")}
        </Button>
        <Button onPress={clear}>{t("clear_dice")}</Button>
      </Row>
    </>
  );
}

/** What there is to mend or calm depends on the costs, so these are first paid on a copy. */
function Afterwards({ member }: { member: Member }) {
  const { save, table, draft } = useMember(member);
  const copy: Table = JSON.parse(JSON.stringify(table));
  let gains: AtWork[] = [];
  unheard(() => {
    gains = payCosts(copy, copy.party[table.party.indexOf(member)], draft.hand, draft.roll.agreed);
  });
  return gains.map((one, at) => {
    const key = keyInHand(one);
    const receiver = one.effect.target === "party" ? undefined : receiverOf(copy, one);
    const choose = (chosen: string[]) =>
      save.enter(({ hand }) => Object.assign(hand, { things: { ...hand.things, [key]: chosen } }));
    const sharesItsLine = gains[at - 1]?.power === one.power && gains[at - 1].effect.line === one.effect.line;
    return (
      <Fragment key={key}>
        {!sharesItsLine && (
          <p class="at-work">
            <b>{t("after_costs", { name: one.power.name })}</b> {one.effect.line}
          </p>
        )}
        <Row>
          {receiver && (
            <WhichThings
              member={receiver}
              isAlly={receiver.id !== member.id}
              effect={one.effect}
              points={amountOf(copy, one)}
              chosen={draft.hand.things?.[key]}
              onChoose={choose}
            />
          )}
        </Row>
      </Fragment>
    );
  });
}
