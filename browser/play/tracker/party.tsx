// The party: each member's state, and who is in it.

import { entryOf, FIGHTS, GAME, RULES } from "../game/game";
import { t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button, Tick } from "../parts/controls";
import { ImportButton } from "../parts/importing";
import { More, Panel, Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { join, leave, stranger } from "../rules/party";
import { leaveEncounter, restANight } from "../rules/resting";
import { belongingsOf, type Member, newMember, type Table } from "../rules/table";
import { tell } from "../rules/telling";
import { inBrief } from "../sheet/list";
import { everySheet } from "../store/saves";
import { MemberRow } from "./member";

export function restParty(table: Table): void {
  tell(t("log_rests", { name: t("party") }));
  table.party.forEach(restANight);
}

export function Party() {
  const { save, table } = useTable();
  const isBetweenThings = !table.fight && !table.journey;
  return (
    <Panel title={t("party")} class="party">
      <More title={t("choose_party")} isOpen={!table.party.length}>
        <Choosing />
      </More>
      {table.party.map((member) => (
        <MemberRow key={member.id} member={member} />
      ))}
      {isBetweenThings && table.party.length > 0 && (RULES.magic > 0 || RULES.restHealth > 0) && (
        <Row>
          <Button onPress={() => save.change(restParty)}>{t("scene_rest")}</Button>
        </Row>
      )}
    </Panel>
  );
}

function Choosing() {
  const { play, table } = useTable();
  const isFull = table.party.length >= FIGHTS.maxParty;
  const add = (make: (next: Table) => Member) =>
    play((next) => next.party.length < FIGHTS.maxParty && join(next, make(next)));

  function tick(member: Member, about: string) {
    const there = table.party.find(
      ({ from }) => from.sheet === member.from.sheet && from.readyMade === member.from.readyMade,
    );
    const toggle = () => (there ? play((next) => leave(next, there.id)) : add(() => member));
    return (
      <Tick key={member.from.sheet ?? member.from.readyMade} checked={Boolean(there)} onToggle={toggle} about={about}>
        <b>{nameFor(member.who)}</b>
      </Tick>
    );
  }

  const own = everySheet().map(({ id, member }) => {
    const copy = { ...member, from: { sheet: id, belongings: belongingsOf(member) }, used: { ...member.used } };
    leaveEncounter(copy);
    return tick(copy, inBrief(member.who));
  });
  const readyMade = GAME.characters.map(({ id, who }) =>
    tick(newMember(0, who, { readyMade: id }), entryOf("classes", who.class)?.name ?? ""),
  );
  const groups = [
    { label: "your_characters", ticks: own },
    { label: "ready_made", ticks: readyMade },
  ].filter(({ ticks }) => ticks.length);
  return (
    <>
      {groups.map(({ label, ticks }) => (
        <div key={label} role="group" aria-label={t(label)}>
          <p class="part">{t(label)}</p>
          <div class="picks brief">{ticks}</div>
        </div>
      ))}
      <Row>
        <Button refused={isFull && t("party_full", { n: FIGHTS.maxParty })} repeats onPress={() => add(stranger)}>
          {t("add_stranger")}
        </Button>
        {!isFull && <ImportButton onImport={(all) => all.map(({ member }) => add(() => member))} />}
      </Row>
    </>
  );
}
