// Choosing who fights. Nothing happens until Start.

import { useLayoutEffect, useState } from "preact/hooks";
import { present, unique } from "../../../shared/lists";
import { t } from "../../game/words";
import { askedFor, forgetAsked } from "../../parts/asked";
import { Button, NO_OPTION, Select, Stepper } from "../../parts/controls";
import { Link, Panel, Row } from "../../parts/layout";
import { COMBAT, type Lineup } from "../data";
import { findEncounter, findProfile } from "../finding";
import { refusalOf, startFight } from "../rules/starting";
import { type Draft, enter, play, save } from "../save";
import { RealDiceChoice } from "./real-dice";

/** The game may have lost some of them since they were picked. */
function todays(addresses: string[]): string[] {
  return present(addresses.map((address) => findProfile(address)?.address));
}

function pickedIn(draft: Draft) {
  const encounter = draft.encounter === null ? COMBAT.encounters.at(0) : findEncounter(draft.encounter);
  const { party, foes } = draft.lineup ?? encounter ?? { party: COMBAT.party, foes: [] };
  return { encounter, lineup: { party: todays(party), foes: todays(foes) } };
}

export function Starting() {
  const { encounter, lineup } = pickedIn(save.read().draft);
  useLayoutEffect(() => {
    const asked = findEncounter(askedFor("encounter"));
    if (!asked) return;
    forgetAsked();
    enter({ encounter: asked.id, lineup: null });
  }, []);
  function begin() {
    forgetAsked();
    play((table, draft) => {
      if (table.fight) return;
      startFight(table, lineup, encounter);
      draft.notes = "";
    });
  }
  const own = { id: "", name: t("fight_own") };
  const change = (sides: Partial<Lineup>) => enter({ lineup: { ...lineup, ...sides } });
  return (
    <>
      <Panel title={t("encounter")} arrival="starting">
        <Row>
          <Select
            label={t("fight_what")}
            options={[...COMBAT.encounters, own]}
            value={encounter?.id ?? ""}
            onChoose={(id) => enter({ encounter: id, lineup: null })}
          />
        </Row>
        {encounter && (
          <p>
            <Link to={encounter} /> {encounter.text}
          </p>
        )}
        <RealDiceChoice />
        <Row>
          <Button class="main wide" refused={refusalOf(lineup)} onPress={begin}>
            {encounter ? t("start_one", { name: encounter.name }) : t("start")}
          </Button>
        </Row>
      </Panel>
      <div class="halves">
        <Side title={t("foes")} addresses={lineup.foes} onChange={(foes) => change({ foes })} />
        <Side title={t("party")} addresses={lineup.party} onChange={(party) => change({ party })} />
      </div>
    </>
  );
}

interface SideProps {
  title: string;
  addresses: string[];
  onChange: (addresses: string[]) => void;
}

function Side({ title, addresses, onChange }: SideProps) {
  const groups = unique(COMBAT.profiles.map(({ group }) => group)).map((name) => ({
    name,
    options: COMBAT.profiles.filter(({ group }) => group === name).map((one) => ({ id: one.address, name: one.name })),
  }));
  function step(address: string, by: number) {
    const last = addresses.lastIndexOf(address);
    onChange(by < 0 ? addresses.toSpliced(last, 1) : addresses.toSpliced(last + 1 || addresses.length, 0, address));
  }
  // With the keyboard, looking through a list chooses each in turn, so only the button adds.
  const [picked, setPicked] = useState("");
  return (
    <Panel title={title}>
      <div class="column">
        {present(unique(addresses).map(findProfile)).map((profile) => (
          <Stepper
            key={profile.address}
            label={profile.name}
            value={addresses.filter((address) => address === profile.address).length}
            most={COMBAT.mostFighters}
            onStep={(by) => step(profile.address, by)}
          >
            <Link to={profile} />
          </Stepper>
        ))}
      </div>
      <Row class="adding">
        <Select label={t("fight_who_else")} options={[NO_OPTION]} groups={groups} value={picked} onChoose={setPicked} />
        <Button refused={!picked} repeats onPress={() => step(picked, 1)}>
          {t("add")}
        </Button>
      </Row>
    </Panel>
  );
}
