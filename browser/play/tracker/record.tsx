// What a finished fight gives the game's designer: its record, to copy or to download.

import { useRef, useState } from "preact/hooks";
import { download } from "../files/exporting";
import { isComparable, playtestFileName, playtestYaml } from "../files/playtest";
import { t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button, TextField } from "../parts/controls";
import { More, Row } from "../parts/layout";
import type { Fight } from "../rules/table";

export function FightRecord({ fight }: { fight: Fight }) {
  const { save, table, draft, goal } = useTable();
  const shown = useRef<HTMLPreElement>(null);
  const [copying, setCopying] = useState({ yaml: "", hasWorked: false });
  const yaml = playtestYaml(table, fight, goal, draft.notes ?? "");

  async function copy() {
    try {
      await navigator.clipboard.writeText(yaml);
      setCopying({ yaml, hasWorked: true });
    } catch {
      // A browser keeps its clipboard from a site without https.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setCopying({ yaml, hasWorked: false });
    }
  }

  return (
    <More title={t("record_fight")}>
      <p class="hint">{t("record_where")}</p>
      {!isComparable(table, fight) && <p class="problem">{t("record_not_rested")}</p>}
      <TextField
        label={t("notes")}
        lines={2}
        value={draft.notes ?? ""}
        onType={(notes) => save.enter((next) => Object.assign(next, { notes }))}
      />
      <pre class="record" ref={shown} dir="ltr">
        {yaml}
      </pre>
      <Row>
        <Button onPress={copy}>{t("record_copy")}</Button>
        <Button onPress={() => download(playtestFileName(fight), yaml)}>{t("record_download")}</Button>
        <span class="hint" role="status">
          {copying.yaml === yaml && t(copying.hasWorked ? "record_copied" : "record_selected")}
        </span>
      </Row>
    </More>
  );
}
