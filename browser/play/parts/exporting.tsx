import { characterYaml, fileNameFor } from "../files/exporting";
import type { Character } from "../game/data";
import { t } from "../game/words";
import { everyFault } from "../rules/legality";
import { AskingButton } from "./asking";

/** `sheet` tells this character from other copies of the same ready-made one. */
export function ExportButton({ who, sheet }: { who: Character; sheet: string }) {
  const faults = everyFault(who);
  function download() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([characterYaml(who, sheet)], { type: "application/yaml" }));
    link.download = fileNameFor(who, sheet);
    link.click();
  }
  return (
    <AskingButton
      question={faults.length > 0 && t("export_illegal")}
      lines={faults}
      yes={t("export_anyway")}
      onYes={download}
    >
      {t("export")}
    </AskingButton>
  );
}
