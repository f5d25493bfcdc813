// Choosing what to run. Nothing happens until Start, so looking through a list is safe.

import { useState } from "preact/hooks";
import type { Adventure, Encounter } from "../game/data";
import { GAME } from "../game/game";
import { t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button, Select } from "../parts/controls";
import { Link, Panel, Row } from "../parts/layout";
import { startJourney } from "../rules/journey";
import { fillParty } from "../rules/party";
import { startFight } from "../rules/rounds";
import type { Table } from "../rules/table";
import { NO_DRAFT } from "../store/drafts";

export function Starting() {
  return (
    <>
      <Choice kind="encounter" among={GAME.encounters} start={(table, { id }) => startFight(table, id)} />
      {GAME.adventures.length > 0 && <Choice kind="adventure" among={GAME.adventures} start={startJourney} />}
    </>
  );
}

interface ChoiceProps<T> {
  kind: "encounter" | "adventure";
  among: T[];
  start: (table: Table, chosen: T) => void;
}

function Choice<T extends Encounter | Adventure>({ kind, among, start }: ChoiceProps<T>) {
  const { save, table } = useTable();
  // An entry's page leads here with its id.
  const [id, setId] = useState(() => new URLSearchParams(location.search).get(kind));
  const chosen = among.find((one) => one.id === id) ?? among[0];
  function begin() {
    save.change((next, draft) => {
      if (next.fight || next.journey) return;
      fillParty(next, chosen.party);
      start(next, chosen);
      Object.assign(draft, NO_DRAFT);
    });
  }
  return (
    <Panel title={t(`${kind}s`)}>
      <Row class="adding">
        <Select label={t(kind)} options={among} value={chosen.id} onChoose={setId} />
        <Button class="main" label={t("start_one", { name: chosen.name })} onPress={begin}>
          {t("start")}
        </Button>
      </Row>
      <p>
        <Link to={chosen} /> {chosen.text}
      </p>
      <p class="hint">{t(table.party.length ? "meant_for" : "meant_for_nobody", { n: chosen.party })}</p>
    </Panel>
  );
}
