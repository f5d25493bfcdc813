import { t } from "../../game/words";
import { Button } from "../../parts/controls";
import { Lines, Panel, Row } from "../../parts/layout";
import { tell } from "../../rules/telling";
import type { Fight } from "../rules/fight";
import { leaveFight } from "../rules/starting";
import { canFollow, follow } from "../rules/versions";
import { play, playInFight } from "../save";

export function News({ fight, lines }: { fight: Fight; lines: string[] }) {
  function goOn() {
    playInFight((now) => {
      tell(t("log_fight_follows", { name: now.name }));
      follow(now);
    });
  }
  return (
    <Panel title={t("news_title")} class="news" arrival="news">
      <Lines lines={lines} />
      <p>{t(canFollow(fight) ? "fight_can_follow" : "fight_cannot_follow", { name: fight.name })}</p>
      <Row>
        {canFollow(fight) && (
          <Button class="main" onPress={goOn}>
            {t("go_on")}
          </Button>
        )}
        <Button onPress={() => play(leaveFight)}>{t("break_off")}</Button>
      </Row>
    </Panel>
  );
}
