import { useState } from "preact/hooks";
import { characterIn } from "../files/importing";
import { Refusal } from "../files/values";
import type { Character } from "../game/data";
import { t } from "../game/words";
import { Notice } from "./layout";

export function ImportButton({ onImport }: { onImport: (who: Character) => void }) {
  const [refusal, setRefusal] = useState<{ file: string; lines: string[] } | null>(null);
  async function read(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const who = await characterIn(file);
      setRefusal(null);
      onImport(who);
    } catch (error) {
      setRefusal({
        file: file.name,
        lines: (error instanceof Refusal ? error.message : t("import_failed")).split("\n"),
      });
    }
    input.value = ""; // so that the same file, mended, counts as a change
  }
  return (
    <>
      <label class="file">
        {t("import")}
        <input type="file" onChange={(event) => read(event.currentTarget)} />
      </label>
      {refusal && <Notice title={t("import_refused", { name: refusal.file })} lines={refusal.lines} />}
    </>
  );
}
