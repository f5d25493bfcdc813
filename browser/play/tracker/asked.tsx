// An entry's page leads here with its id. If something else is being played, the GM says which it is to be.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Adventure, Encounter } from "../game/data";
import { t } from "../game/words";
import { askedFor, forgetAsked, WhichToRun } from "../parts/asked";
import { useTable } from "../parts/at-table";
import { findAdventure, sceneOf, startJourney } from "../rules/journey";
import { fillParty } from "../rules/party";
import { leaveFight, startFight } from "../rules/rounds";
import { encounterOf, findEncounter, type Table } from "../rules/table";
import { tell } from "../rules/telling";
import { NO_DRAFT } from "../store/drafts";

export function start(table: Table, chosen: Encounter | Adventure): void {
  fillParty(table, chosen.party);
  if ("scenes" in chosen) startJourney(table, chosen);
  else startFight(table, chosen.id);
}

function isInPlay({ fight, journey }: Table, chosen: Encounter | Adventure): boolean {
  if ("scenes" in chosen) return journey?.adventure === chosen.id;
  return fight ? fight.encounter === chosen.id : Boolean(sceneOf(journey)?.encounters.includes(chosen.id));
}

function nameInPlay({ fight, journey }: Table): string | undefined {
  return findAdventure(journey?.adventure)?.name ?? (fight ? encounterOf(fight).name : undefined);
}

export function Asked() {
  const { save, table } = useTable();
  const [question] = useState(() => {
    const chosen = findEncounter(askedFor("encounter")) ?? findAdventure(askedFor("adventure"));
    const running = nameInPlay(table);
    return chosen && running && !isInPlay(table, chosen) ? { chosen, running } : null;
  });
  useLayoutEffect(() => {
    if (!question && nameInPlay(table)) forgetAsked();
  }, []);
  if (!question) return null;
  const { chosen, running } = question;

  function replace() {
    save.change((next, draft) => {
      if (next.journey) tell(t("log_ends", { name: running }));
      if (next.fight) leaveFight(next, next.fight);
      next.journey = null;
      start(next, chosen);
      Object.assign(draft, NO_DRAFT);
    });
  }

  return <WhichToRun running={running} asked={chosen.name} onReplace={replace} />;
}
