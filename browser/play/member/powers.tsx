// Abilities, and all else that has a rules line: what each does, its uses, and a button to use it.

import { useState } from "preact/hooks";
import { present, unique } from "../../shared/lists";
import type { Power } from "../game/data";
import { t } from "../game/words";
import { useMember, useTable } from "../parts/at-table";
import { Button, Select, Tick } from "../parts/controls";
import { Link, Row } from "../parts/layout";
import { nameFor, powersOf } from "../rules/character";
import { type AtWork, amountOf, setToWork } from "../rules/effects";
import { strongest } from "../rules/flower";
import { effectsHeld, type Offer, offersOf, usesLeft, whyNotUsable } from "../rules/offers";
import { isForOneAlly, receivers, use } from "../rules/powers";
import { diceLeft, type Member, type Table } from "../rules/table";
import { tell } from "../rules/telling";
import { TENDING, whyInVain } from "../rules/tending";
import { WhichThings } from "./which-things";

/** Those among whom a player picks. A gain for a roll or a blow goes to the member who is `concerned` in it. */
function alliesFor(table: Table, { owner, effects }: Offer, concerned?: Member): Member[] {
  const isPlain = concerned && concerned.id !== owner.id;
  const open = effects.filter((effect) => isForOneAlly(effect) && !(isPlain && effect.countsAt.length));
  return unique(open.flatMap((effect) => receivers(table, owner, effect)));
}

/** What a use would at once stir, calm, mend or cure, and in whom. */
function tendingsOf(table: Table, offer: Offer, goal: string, ally?: Member) {
  const { owner, power } = offer;
  const left = diceLeft(table);
  return effectsHeld(table, offer, goal)
    .filter((effect) => TENDING.includes(effect.gain) && !effect.isForResonance)
    .map((effect) => {
      const all = receivers(table, owner, effect);
      const members = effect.target === "party" ? all : present([all.find(({ id }) => id === ally?.id) ?? all[0]]);
      return { effect, members, points: amountOf(table, { key: "", owner, power, effect, left, asks: false }) };
    })
    .filter(({ members }) => members.length);
}

interface PowerProps {
  owner: Member;
  power: Power;
  /** With none, the power is always at work. */
  offer?: Offer;
  /** Who acts, or is hit. */
  concerned?: Member;
  withText?: boolean;
  /** The roll in hand can take no more dice. */
  isRollFull?: boolean;
}

function PowerRow({ owner, power, offer, concerned, withText, isRollFull }: PowerProps) {
  const { table, goal, change } = useMember(owner);
  const [chosen, setChosen] = useState("");
  const [things, setThings] = useState<Record<string, string[]>>({});
  const allies = offer ? alliesFor(table, offer, concerned) : [];
  const picked = allies.find(({ id }) => String(id) === chosen);
  const receiver = picked ?? allies[0];
  const [left, hex] = [usesLeft(owner, power), strongest(owner.who, power.address)];
  const refusal = offer && whyNotUsable(table, offer, goal);
  const isWasted = isRollFull && offer?.effects.some(({ gain, rounds }) => gain === "extra_dice" && rounds === 0);
  const tendings = offer && !refusal ? tendingsOf(table, offer, goal, picked) : [];
  const inVain = tendings.flatMap(({ members, effect }) => {
    const reasons = present(members.map((one) => whyInVain(one, effect)));
    return reasons.length === members.length ? [t(reasons[0], { name: nameFor(members[0].who) })] : [];
  });
  const kind = power.address.split("/")[0].replace("assists", "classes");

  function usePower() {
    if (!offer) return;
    // What works at once finds the neediest itself, in each round that it lasts.
    const isAtOnce = offer.effects.filter(isForOneAlly).every((effect) => !effect.countsAt.length);
    const aim = { goal, ally: (isAtOnce ? picked : receiver)?.id, concerned: concerned?.id, things };
    change((member, next) => {
      const current = { ...offer, owner: member };
      if (!whyNotUsable(next, current, goal)) use(next, current, aim);
    });
    setChosen("");
    setThings({});
  }

  function regain() {
    change((member) => {
      member.used[power.address] -= 1;
      tell(t("log_regains", { name: nameFor(member.who), what: power.name }));
    });
  }

  return (
    <div class={`power kind-${kind}`} role="group" aria-label={power.name}>
      <p>
        <Link to={power} /> {hex?.step ? <small>{`${hex.name} ${hex.step}/${hex.steps.length}`}</small> : null}
        {!withText && concerned?.id !== owner.id && <small>{` (${nameFor(owner.who)})`}</small>}{" "}
        {withText && <span class="text">{power.text}</span>} <span class="effect">{power.line}</span>{" "}
        {left !== null && <b class="left">{t("uses_left", { n: left })}</b>}{" "}
        {isWasted && <small class="problem">{t("no_room_for_dice")}</small>}
        {inVain.length > 0 && <small class="in-vain">{inVain.join(" ")}</small>}
      </p>
      {offer && (
        <Row>
          {allies.length > 1 && !refusal && (
            <Select
              label={t("for_whom")}
              options={allies.map(({ id, who }) => ({ id: String(id), name: nameFor(who) }))}
              value={String(receiver.id)}
              onChoose={setChosen}
            />
          )}
          {tendings
            .filter(({ members }) => members.length === 1)
            .map(({ members: [member], effect, points }) => (
              <WhichThings
                key={effect.gain}
                member={member}
                isAlly={member.id !== owner.id}
                effect={effect}
                points={points}
                chosen={things[effect.gain]}
                onChoose={(keys) => setThings({ ...things, [effect.gain]: keys })}
              />
            ))}
          {withText && left !== null && left < (power.uses?.times ?? 0) && (
            <Button onPress={regain}>{t("regain")}</Button>
          )}
          <Button refused={refusal} onPress={usePower}>
            {t("use")}
          </Button>
        </Row>
      )}
    </div>
  );
}

/** A plain item or feeling has nothing to list. */
export function powersShown({ who }: Member): Power[] {
  return powersOf(who).filter((power) => power.line || /^(abilities|specialties|assists)\//.test(power.address));
}

export function Powers({ member }: { member: Member }) {
  const { table, goal } = useTable();
  return powersShown(member).map((power) => {
    const offers = offersOf(member, power);
    const offer = offers.find((one) => !whyNotUsable(table, one, goal)) ?? offers[0];
    return <PowerRow key={power.address} owner={member} power={power} offer={offer} withText />;
  });
}

export function Offers({ offers, ...rest }: { offers: Offer[] } & Pick<PowerProps, "concerned" | "isRollFull">) {
  return offers.map((offer) => (
    <PowerRow
      key={`${offer.owner.id} ${offer.tally}`}
      owner={offer.owner}
      power={offer.power}
      offer={offer}
      {...rest}
    />
  ));
}

/** An effect that hangs on the story has a box to tick. */
export function EffectsAtWork({ effects, member }: { effects: AtWork[]; member: Member }) {
  const { save, draft } = useTable();
  const { agreed } = draft.roll;
  // The gains of one effect share its line, and its box.
  const lines = unique(effects.map((one) => `${one.owner.id} ${one.power.address} ${one.effect.line}`));
  return lines.map((line) => {
    const group = effects.filter((one) => `${one.owner.id} ${one.power.address} ${one.effect.line}` === line);
    const [{ owner, power, effect, asks, key }] = group;
    const keys = group.map((one) => one.key);
    const words = (
      <>
        <b>{power.name}</b>
        {owner.id !== member.id && ` (${nameFor(owner.who)})`} {effect.line}
      </>
    );
    const toggled = agreed.includes(key) ? agreed.filter((one) => !keys.includes(one)) : [...agreed, ...keys];
    return asks ? (
      <Tick
        key={line}
        checked={agreed.includes(key)}
        onToggle={() => save.enter(({ roll }) => Object.assign(roll, { agreed: toggled }))}
      >
        {words}
      </Tick>
    ) : (
      <p key={line} class="at-work">
        {words}
      </p>
    );
  });
}

/** What a use has set to work, each with a way to end it. */
export function Lasting({ member }: { member: Member }) {
  const { change } = useMember(member);
  return unique(setToWork(member).map(({ power }) => power)).map(({ address, name }) => (
    <Button
      key={address}
      class="tag"
      onPress={() =>
        change((next) => {
          next.working = next.working.filter(({ power }) => power !== address);
          tell(t("log_ends", { name }));
        })
      }
    >
      {t("at_work", { name })} ×
    </Button>
  ));
}
