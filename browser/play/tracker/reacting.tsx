// A fight that has stopped, so that the players can react to what has just happened.

import { listed, t } from "../game/words";
import { Offers } from "../member/powers";
import { Button } from "../parts/controls";
import { Panel, Row } from "../parts/layout";
import { skipTask } from "../rules/agenda";
import { nameFor } from "../rules/character";
import { defenceCost, settleBlow, victimNames } from "../rules/gm";
import { isSaidWrongly } from "../rules/harm";
import { type Cue, choicesAt } from "../rules/offers";
import { attackedBy, type Blow, type Fight } from "../rules/table";
import { tell } from "../rules/telling";
import { Saying, saidOf } from "./saying";
import { useFight } from "./standing";

export function Reacting({ fight, cue }: { fight: Fight; cue: Cue }) {
  const { table, move } = useFight(fight);
  const task = fight.agenda?.[0];
  const blow = task?.does === "decide" ? task.blow : null;
  const name = blow ? victimNames(table, blow) : listed(cue.members.map(({ who }) => nameFor(who)));
  const title = t(`pause_${cue.moments.at(-1)}`, { name, what: blow?.action.name ?? "" });
  const offers = choicesAt(table, cue);
  function goOn() {
    move((_, now) => {
      tell(t("log_no_reaction"));
      skipTask(now);
    });
  }
  return (
    <Panel title={title} arrival={title} class={fight.gmTurn ? "reacting kind-encounters" : "reacting"}>
      {offers.length > 0 && <p class="hint">{t("could_answer")}</p>}
      <Offers offers={offers} concerned={cue.members.length === 1 ? cue.members[0] : undefined} />
      {blow ? (
        <Deciding fight={fight} blow={blow} />
      ) : (
        <Row>
          <Button class="main" onPress={goOn}>
            {t("go_on")}
          </Button>
        </Row>
      )}
    </Panel>
  );
}

function Deciding({ fight, blow }: { fight: Fight; blow: Blow }) {
  const { table, draft, goal, move } = useFight(fight);
  const said = saidOf(blow.action, draft);
  const cost = defenceCost(table, blow, goal);
  const settle = (isDefended: boolean) => () =>
    move((next, now, entered) => {
      if (isDefended && defenceCost(next, blow, goal) > now.pool) return;
      skipTask(now);
      settleBlow(next, now, blow, goal, { isDefended, said });
      entered.said = {};
    });
  return (
    <div class="move" role="group" aria-label={blow.action.name}>
      <p class="row action">
        <b class="number">{blow.action.cost}</b>
        <b>{blow.action.name}</b> <span class="effect">{blow.action.line || t("story_only")}</span>{" "}
        <small class="reason">{cost !== blow.action.cost && t("defence_costs", { n: cost })}</small>
      </p>
      <Saying action={blow.action} attacked={attackedBy(table, blow)} />
      <Row>
        <Button refused={isSaidWrongly(blow.action, said)} onPress={settle(false)}>
          {t("take")}
        </Button>
        <Button refused={fight.pool < cost && t("not_enough", { what: t("advantage_pool") })} onPress={settle(true)}>
          {t("defend")}
        </Button>
      </Row>
    </div>
  );
}
