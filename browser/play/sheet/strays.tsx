// Characters in this browser that may be this game's, from a former title or address. Only the player can say.

import { listed, t } from "../game/words";
import { Button } from "../parts/controls";
import { More, Panel, Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { changeHome, home } from "../store/homes";
import { charactersIn, isSheet, perhapsOurs, type Stray } from "../store/inheriting";
import { takeIn } from "../store/saves";

function namesIn(strays: Stray[]): string {
  return listed(strays.filter(isSheet).flatMap(charactersIn).map(nameFor));
}

/** Those that the player has called another game's are `declined`, and are folded away. */
export function Strays({ declined, onChange }: { declined?: boolean; onChange: () => void }) {
  const groups = perhapsOurs().filter(({ isDeclined }) => isDeclined === Boolean(declined));
  function take(strays: Stray[]) {
    takeIn(strays, true);
    onChange();
  }
  function decline(strays: Stray[]) {
    changeHome({ declined: [...home().declined, ...strays.map(({ key }) => key)] });
    onChange();
  }
  const panels = groups.map(({ title, strays }) => (
    <Panel key={title} title={t("strays_title", { title })} class="strays">
      <p>
        <b>{namesIn(strays)}</b>
      </p>
      <p class="hint">{t("strays_hint")}</p>
      <Row>
        <Button class={declined ? "" : "main"} onPress={() => take(strays)}>
          {t("strays_take")}
        </Button>
        {!declined && <Button onPress={() => decline(strays)}>{t("strays_decline")}</Button>}
      </Row>
    </Panel>
  ));
  return declined && panels.length ? <More title={t("strays_declined")}>{panels}</More> : panels;
}
