// What a finished fight gives the game's designer: its record, to copy or to download.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { present } from "../../shared/lists";
import { download } from "../files/exporting";
import { t } from "../game/words";
import { Button, TextField } from "./controls";
import { More, Row } from "./layout";

interface RecordProps {
  yaml: string;
  fileName: string;
  warnings: (string | false)[];
  notes: string;
  onNotes: (notes: string) => void;
  children?: ComponentChildren;
}

export function PlaytestRecord({ yaml, fileName, warnings, notes, onNotes, children }: RecordProps) {
  const shown = useRef<HTMLPreElement>(null);
  const [copying, setCopying] = useState({ yaml: "", hasWorked: false });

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
      {present(warnings).map((warning) => (
        <p key={warning} class="problem">
          {warning}
        </p>
      ))}
      {children}
      <TextField label={t("notes")} lines={2} value={notes} onType={onNotes} />
      <pre class="record" ref={shown} dir="ltr">
        {yaml}
      </pre>
      <Row>
        <Button onPress={copy}>{t("record_copy")}</Button>
        <Button onPress={() => download(fileName, yaml)}>{t("record_download")}</Button>
        <span class="hint" role="status">
          {copying.yaml === yaml && t(copying.hasWorked ? "record_copied" : "record_selected")}
        </span>
      </Row>
    </More>
  );
}
