import { useState } from "preact/hooks";
import { charactersIn, type Imported } from "../files/importing";
import { Refusal } from "../files/values";
import { t } from "../game/words";
import { Button } from "./controls";
import { Notice } from "./layout";

interface Refused {
  file: File;
  lines: string[];
  /** Those in a file that could be read, and only does not fit the game as it now is. */
  characters?: Imported[];
}

export function ImportButton({ onImport }: { onImport: (characters: Imported[], file: File) => void }) {
  const [refused, setRefused] = useState<Refused | null>(null);
  function accept(characters: Imported[], file: File) {
    setRefused(null);
    onImport(characters, file);
  }
  async function read(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const characters = await charactersIn(file);
      const lines = characters.flatMap(({ member, objections }) =>
        objections.map((line) => (characters.length > 1 ? `${member.who.name}: ${line}` : line)),
      );
      if (lines.length) setRefused({ file, lines, characters });
      else accept(characters, file);
    } catch (error) {
      setRefused({ file, lines: [error instanceof Refusal ? error.message : t("import_failed")] });
    }
    input.value = ""; // so that the same file, mended, counts as a change
  }
  return (
    <>
      <label class="file">
        {t("import")}
        <input type="file" onChange={(event) => read(event.currentTarget)} />
      </label>
      {refused && (
        <Notice title={t("import_refused", { name: refused.file.name })} lines={refused.lines}>
          {refused.characters && (
            <Button onPress={() => accept(refused.characters ?? [], refused.file)}>{t("import_anyway")}</Button>
          )}
        </Notice>
      )}
    </>
  );
}
