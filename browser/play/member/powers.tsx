// Abilities, and all else that has a rules line: what each does, its uses, and a button to use it.

import { useState } from "preact/hooks";
import { unique } from "../../shared/lists";
import type { Power } from "../game/data";
import { t } from "../game/words";
import { useMember, useTable } from "../parts/at-table";
import { Button, Select, Tick } from "../parts/controls";
import { Link, Row } from "../parts/layout";
import { nameFor, powersOf } from "../rules/character";
import { type AtWork, covers, fits, type Situation, setToWork } from "../rules/effects";
import { strongest } from "../rules/flower";
import { isUsed, receivers, use, usesLeft, whyNotUsable } from "../rules/powers";
import type { Member, Table } from "../rules/table";
import { tell } from "../rules/telling";

function alliesFor(table: Table, owner: Member, power: Power): Member[] {
  const forOne = power.effects.filter(
    (effect) => !effect.always && (effect.target === "ally" || (effect.gain === "revive" && effect.target !== "party")),
  );
  return unique(forOne.flatMap((effect) => receivers(table, owner, effect))).filter(({ id }) => id !== owner.id);
}

interface PowerProps {
  owner: Member;
  power: Power;
  /** Whom a gain for one ally is meant for, where that is plain already. */
  ally?: Member;
  withText?: boolean;
}

function PowerRow({ owner, power, ally, withText }: PowerProps) {
  const { table, goal, change } = useMember(owner);
  const [chosen, setChosen] = useState("");
  const allies = ally ? [] : alliesFor(table, owner, power);
  const receiver = ally ?? allies.find(({ id }) => String(id) === chosen) ?? allies[0];
  const [left, hex] = [usesLeft(owner, power), strongest(owner.who, power.address)];
  const refusal = whyNotUsable(table, owner, power);
  const kind = power.address.split("/")[0].replace("assists", "classes");

  function usePower() {
    change(
      (member, next) => whyNotUsable(next, member, power) ?? use(next, member, power, { goal, ally: receiver?.id }),
    );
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
        {ally && ally !== owner && <small>{nameFor(owner.who)}</small>}{" "}
        {withText && <span class="text">{power.text}</span>} <span class="effect">{power.line}</span>{" "}
        {left !== null && <b class="left">{t("uses_left", { n: left })}</b>}
      </p>
      {isUsed(power) && (
        <Row>
          {allies.length > 1 && !refusal && (
            <Select
              label={t("for_whom")}
              options={allies.map(({ id, who }) => ({ id: String(id), name: nameFor(who) }))}
              value={String(receiver.id)}
              onChoose={setChosen}
            />
          )}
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
  return powersShown(member).map((power) => <PowerRow key={power.address} owner={member} power={power} withText />);
}

/** What anyone could use just now, for the one who acts or is attacked. */
export function powersToOffer(table: Table, member: Member, now: Situation) {
  const moments: (string | null)[] = now.occasions.includes("attacked") ? ["attacked"] : [null, ...now.occasions];
  return table.party.flatMap((owner) =>
    powersOf(owner.who)
      .filter((power) => !whyNotUsable(table, owner, power))
      .filter((power) =>
        power.effects.some((effect) => {
          const isAtOnce = !effect.countsAt.length || power.cost.action;
          const isTheirs = effect.when ? covers(owner, effect, member) : owner === member;
          return !effect.always && (isAtOnce ? moments.includes(effect.when) && isTheirs : fits(owner, effect, now));
        }),
      )
      .map((power) => ({ owner, power })),
  );
}

export function Offers({ member, now }: { member: Member; now: Situation }) {
  const { table } = useTable();
  return powersToOffer(table, member, now).map(({ owner, power }) => (
    <PowerRow
      key={`${owner.id} ${power.address}`}
      owner={owner}
      power={power}
      ally={owner === member ? undefined : member}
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
