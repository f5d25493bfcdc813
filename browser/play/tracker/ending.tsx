import { called, t } from "../game/words";
import { Button } from "../parts/controls";
import { Panel, Row } from "../parts/layout";
import { finishFight } from "../rules/journey";
import { type Fight, reachedGoal } from "../rules/table";
import { NO_DRAFT } from "../store/drafts";
import { FightRecord } from "./record";
import { useFight } from "./standing";

export function Ending({ fight }: { fight: Fight }) {
  const { move } = useFight(fight);
  const goal = reachedGoal(fight);
  function goOn() {
    move((table, now, draft) => {
      finishFight(table, now);
      Object.assign(draft, NO_DRAFT);
    });
  }
  return (
    <Panel title={t("result")} arrival="ending">
      <p class="verdict">
        {goal ? t("fight_won", { name: called(goal) }) : t(fight.isOutOfTime ? "fight_out_of_time" : "fight_lost")}
      </p>
      <p class="hint">{goal ? t("after_a_win") : `${t("after_any_end")} ${t("after_a_loss")}`}</p>
      <FightRecord fight={fight} />
      <Row>
        <Button class="main" onPress={goOn}>
          {t("go_on")}
        </Button>
      </Row>
    </Panel>
  );
}
