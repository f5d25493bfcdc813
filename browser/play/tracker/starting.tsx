// Choosing what to run. Nothing happens until Start, so looking through a list is safe.

import { useState } from "preact/hooks";
import type { Adventure, Encounter } from "../game/data";
import { GAME } from "../game/game";
import { listed, t } from "../game/words";
import { askedFor, forgetAsked } from "../parts/asked";
import { useTable } from "../parts/at-table";
import { Button, Select } from "../parts/controls";
import { Link, Panel, Row } from "../parts/layout";
import { namedParty } from "../rules/party";
import { NO_DRAFT } from "../store/drafts";
import { start } from "./asked";

export function Starting() {
  return (
    <>
      <Choice kind="encounter" among={GAME.encounters} />
      {GAME.adventures.length > 0 && <Choice kind="adventure" among={GAME.adventures} />}
    </>
  );
}

function whoStarts(size: number): string {
  const names = namedParty(size).map(({ name }) => name);
  return names.length ? t("meant_for_named", { names: listed(names) }) : t("meant_for_nobody", { n: size });
}

interface ChoiceProps {
  kind: "encounter" | "adventure";
  among: (Encounter | Adventure)[];
}

function Choice({ kind, among }: ChoiceProps) {
  const { save, table } = useTable();
  const [id, setId] = useState(() => askedFor(kind));
  const chosen = among.find((one) => one.id === id) ?? among[0];
  function begin() {
    forgetAsked();
    save.change((next, draft) => {
      if (next.fight || next.journey) return;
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
      <p class="hint">{table.party.length ? t("meant_for", { n: chosen.party }) : whoStarts(chosen.party)}</p>
    </Panel>
  );
}
