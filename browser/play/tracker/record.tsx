import { useState } from "preact/hooks";
import { isComparable, outsiders, playtestFileName, playtestYaml } from "../files/playtest";
import { listed, t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Tick } from "../parts/controls";
import { PlaytestRecord } from "../parts/record";
import { nameFor } from "../rules/character";
import type { Fight } from "../rules/table";

export function FightRecord({ fight }: { fight: Fight }) {
  const { save, table, draft, goal } = useTable();
  const [isAgreed, setAgreed] = useState(false);
  const unknown = outsiders(table).map(({ who }) => nameFor(who));
  const hasStandIns = isAgreed && unknown.length > 0;
  const notes = draft.notes ?? "";
  return (
    <PlaytestRecord
      yaml={playtestYaml(table, fight, { pursued: goal, notes, hasStandIns })}
      fileName={playtestFileName(fight)}
      warnings={[
        !isComparable(table, fight, hasStandIns) && t("record_not_rested"),
        unknown.length > 0 && !hasStandIns && t("record_outsiders", { names: listed(unknown) }),
      ]}
      notes={notes}
      onNotes={(typed) => save.enter((next) => Object.assign(next, { notes: typed }))}
    >
      {unknown.length > 0 && (
        <Tick checked={isAgreed} onToggle={() => setAgreed(!isAgreed)}>
          {t("record_stand_ins")}
        </Tick>
      )}
    </PlaytestRecord>
  );
}
