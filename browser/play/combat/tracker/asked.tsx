// An encounter's page leads here with its id. If another fight is under way, the GM says which it is to be.

import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../game/words";
import { askedFor, forgetAsked, WhichToRun } from "../../parts/asked";
import { Notice } from "../../parts/layout";
import { findEncounter } from "../finding";
import { leaveFight, refusalOf, startFight } from "../rules/starting";
import { play, save } from "../save";

export function Asked() {
  const [{ id, running }] = useState(() => ({ id: askedFor("encounter"), running: save.read().state.fight }));
  const chosen = findEncounter(id);
  const isInPlay = chosen !== undefined && chosen === findEncounter(running?.encounter);
  useLayoutEffect(() => {
    if (isInPlay) forgetAsked();
  }, []);
  if (id && !chosen) return askedFor("encounter") ? <Notice title={t("fight_not_here")} /> : null;
  if (!chosen || !running || isInPlay) return null;

  const replace = () =>
    play((table, draft) => {
      leaveFight(table);
      Object.assign(draft, { encounter: chosen.id, lineup: null, notes: "" });
      if (!refusalOf(chosen)) startFight(table, chosen, chosen);
    });
  return <WhichToRun running={running.name} asked={chosen.name} onReplace={replace} />;
}
