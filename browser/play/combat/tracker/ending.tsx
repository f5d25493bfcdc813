import { t } from "../../game/words";
import { Button } from "../../parts/controls";
import { Panel, Row } from "../../parts/layout";
import { PlaytestRecord } from "../../parts/record";
import { recordFileName, recordYaml } from "../record";
import { type Fight, resultOf } from "../rules/fight";
import { leaveFight } from "../rules/starting";
import { enter, play, save } from "../save";

export function Ending({ fight }: { fight: Fight }) {
  const { notes } = save.read().draft;
  return (
    <Panel title={t("result")} arrival="ending">
      <p class="verdict">
        {t(resultOf(fight) === "won" ? "fight_is_won" : "fight_is_lost", { n: Math.max(1, fight.round) })}
      </p>
      <PlaytestRecord
        yaml={recordYaml(fight, notes)}
        fileName={recordFileName(fight)}
        warnings={[fight.beganHurt && t("record_not_rested"), fight.isMixed && t("fight_record_mixed")]}
        notes={notes}
        onNotes={(typed) => enter({ notes: typed })}
      />
      <Row>
        <Button class="main" onPress={() => play(leaveFight)}>
          {t("go_on")}
        </Button>
      </Row>
    </Panel>
  );
}
