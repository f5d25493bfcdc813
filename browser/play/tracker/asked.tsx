// An entry's page leads here with its id. If something else is being played, the GM says which it is to be.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Adventure, Encounter } from "../game/data";
import { t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button } from "../parts/controls";
import { Row } from "../parts/layout";
import { findAdventure, sceneOf, startJourney } from "../rules/journey";
import { fillParty } from "../rules/party";
import { leaveFight, startFight } from "../rules/rounds";
import { encounterOf, findEncounter, type Table } from "../rules/table";
import { tell } from "../rules/telling";
import { NO_DRAFT } from "../store/drafts";

export function askedFor(kind: "encounter" | "adventure"): string | undefined {
  return new URLSearchParams(location.search).get(kind) ?? undefined;
}

/** Once it has been answered, a reload must not ask again. */
export function forgetAsked(): void {
  if (location.search) history.replaceState(null, "", location.pathname);
}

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
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [question] = useState(() => {
    const chosen = findEncounter(askedFor("encounter")) ?? findAdventure(askedFor("adventure"));
    const running = nameInPlay(table);
    return chosen && running && !isInPlay(table, chosen) ? { chosen, running } : null;
  });
  useLayoutEffect(() => {
    dialog.current?.showModal();
    if (!question && nameInPlay(table)) forgetAsked();
  }, []);
  if (!question) return null;
  const { chosen, running } = question;

  function answer(isReplaced: boolean) {
    forgetAsked();
    dialog.current?.close();
    if (!isReplaced) return;
    save.change((next, draft) => {
      if (next.journey) tell(t("log_ends", { name: running }));
      if (next.fight) leaveFight(next, next.fight);
      next.journey = null;
      start(next, chosen);
      Object.assign(draft, NO_DRAFT);
    });
  }

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={forgetAsked}>
      <p id={id}>{t("other_is_running", { what: running, name: chosen.name })}</p>
      <Row>
        <Button onPress={() => answer(false)}>{t("keep_running", { name: running })}</Button>
        <Button class="main" onPress={() => answer(true)}>
          {t("start_one", { name: chosen.name })}
        </Button>
      </Row>
    </dialog>
  );
}
