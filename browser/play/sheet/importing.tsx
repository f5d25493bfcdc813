// Import into the list of characters. A file of one who is here already may replace them.

import { useState } from "preact/hooks";
import { asName } from "../../shared/text";
import { characterYaml } from "../files/exporting";
import type { Imported } from "../files/importing";
import { listed, t } from "../game/words";
import { Question } from "../parts/asking";
import { Button } from "../parts/controls";
import { ImportButton } from "../parts/importing";
import { nameFor } from "../rules/character";
import { tell } from "../rules/telling";
import { NO_DRAFT } from "../store/drafts";
import { addSheet, everySheet, type Sheet, sheet } from "../store/saves";
import { inWords } from "./backup";

interface Arrival extends Imported {
  /** The sheet that has this character already. */
  twin?: Sheet;
  isSame: boolean;
}

function arrivalsOf(characters: Imported[]): Arrival[] {
  const sheets = everySheet();
  return characters.map((one) => {
    // In a backup, two of one name are two characters.
    const isNamesake = ({ member }: Sheet) =>
      characters.length === 1 && asName(nameFor(member.who)) === asName(one.member.who.name);
    const own = sheets.find(({ id }) => id === one.sheet);
    const isSame = Boolean(own && characterYaml(own.member, own.id) === characterYaml(one.member, own.id));
    return { ...one, twin: own ?? sheets.find(isNamesake), isSame };
  });
}

/** Returns the id of their sheet. */
function takeIn({ member, twin, isSame, sheet: id }: Arrival, replaces: boolean): string {
  const name = nameFor(member.who);
  if (twin && isSame) return twin.id;
  if (!twin) return addSheet(member, t("log_added", { name }), { id });
  if (!replaces) {
    const { id: _, ...rest } = member.who.rest; // it is the twin's, and two characters cannot share one
    return addSheet({ ...member, who: { ...member.who, rest } }, t("log_added", { name }), { id });
  }
  sheet(twin.id).change((table, draft) => {
    table.party = [member];
    Object.assign(draft, NO_DRAFT);
    tell(t("log_from_file", { name }));
  });
  return twin.id;
}

export function SheetImport({ open }: { open: (id: string) => void }) {
  const [asking, setAsking] = useState<{ arrivals: Arrival[]; file: File } | null>(null);
  const twinsOf = (arrivals: Arrival[]) => arrivals.flatMap(({ twin, isSame }) => (twin && !isSame ? [twin] : []));
  function finish(arrivals: Arrival[], replaces: boolean) {
    const ids = arrivals.map((one) => takeIn(one, replaces));
    setAsking(null);
    if (ids.length === 1) open(ids[0]);
  }
  function begin(characters: Imported[], file: File) {
    const arrivals = arrivalsOf(characters);
    if (twinsOf(arrivals).length) setAsking({ arrivals, file });
    else finish(arrivals, false);
  }
  const twins = twinsOf(asking?.arrivals ?? []).map(({ member, changedAt }) => ({
    name: nameFor(member.who),
    when: inWords(changedAt),
  }));
  return (
    <>
      <ImportButton onImport={begin} />
      {asking && (
        <Question
          question={t("import_twin", { names: listed(twins.map(({ name }) => name)) })}
          lines={[
            t("import_file_date", { when: inWords(asking.file.lastModified) }),
            ...twins.map((twin) => t("import_sheet_date", twin)),
          ]}
          onClose={() => setAsking(null)}
        >
          <Button onPress={() => finish(asking.arrivals, false)}>{t("import_keep_both")}</Button>
          <Button class="main" onPress={() => finish(asking.arrivals, true)}>
            {t("import_replace")}
          </Button>
        </Question>
      )}
    </>
  );
}
