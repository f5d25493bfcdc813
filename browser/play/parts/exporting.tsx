import { characterYaml, download, fileNameFor } from "../files/exporting";
import { t } from "../game/words";
import { everyFault } from "../rules/legality";
import type { Member } from "../rules/table";
import { AskingButton } from "./asking";

/** `sheet` tells this character from other copies of the same ready-made one. */
export function ExportButton({ member, sheet = "" }: { member: Member; sheet?: string }) {
  const faults = everyFault(member.who);
  return (
    <AskingButton
      question={faults.length > 0 && t("export_faults")}
      lines={faults}
      yes={t("export_anyway")}
      onYes={() => download(fileNameFor(member.who, sheet), characterYaml(member, sheet))}
    >
      {t("export")}
    </AskingButton>
  );
}
