import { isComparable, playtestFileName, playtestYaml } from "../files/playtest";
import { t } from "../game/words";
import { useTable } from "../parts/at-table";
import { PlaytestRecord } from "../parts/record";
import type { Fight } from "../rules/table";

export function FightRecord({ fight }: { fight: Fight }) {
  const { save, table, draft, goal } = useTable();
  return (
    <PlaytestRecord
      yaml={playtestYaml(table, fight, goal, draft.notes ?? "")}
      fileName={playtestFileName(fight)}
      warnings={[!isComparable(table, fight) && t("record_not_rested")]}
      notes={draft.notes ?? ""}
      onNotes={(notes) => save.enter((next) => Object.assign(next, { notes }))}
    />
  );
}
