import { present } from "../../shared/lists";
import { anyOf } from "../../shared/random";
import type { Action } from "../game/data";
import { t } from "../game/words";
import { EffectsAtWork, Offers } from "../member/powers";
import { Button, Select, Tick } from "../parts/controls";
import { More, Panel, Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import {
  type Aiming,
  blowOf,
  defenceCost,
  guardsOf,
  passTurn,
  precautions,
  protectorsOf,
  takeAction,
  usesLeftOf,
  whyNotTaken,
} from "../rules/gm";
import { isSaidWrongly } from "../rules/harm";
import { NO_ROLL } from "../rules/rolls";
import { attackedBy, encounterOf, type Fight, stageOf, standing, type Table } from "../rules/table";
import type { Draft } from "../store/drafts";
import { roundTitle } from "./players-turn";
import { Saying, saidOf } from "./saying";
import { useFight } from "./standing";

/** What is entered for one target and one action is not for the next. */
const AFRESH = { roll: NO_ROLL, protector: null, said: {} };

function aimingIn(table: Table, draft: Draft, goal: string): Aiming {
  const targets = standing(table);
  const target = targets.find(({ id }) => id === draft.target) ?? targets[0];
  const able = protectorsOf(table, target, goal);
  const protector = able.find(({ owner, working }) =>
    draft.protector == null ? working : owner.id === draft.protector,
  );
  return { target, protector, goal, agreed: [...draft.roll.agreed] };
}

export function GmTurn({ fight }: { fight: Fight }) {
  const { save, table, draft, goal, move } = useFight(fight);
  const { first, last, turns } = stageOf(table, fight);
  const actions = encounterOf(fight).actions.slice(first, last);
  const targets = standing(table);
  const aiming = aimingIn(table, draft, goal);
  const { target, protector } = aiming;
  const struck = protector?.owner ?? target;
  const aimAt = (id: number) => save.enter((next) => Object.assign(next, AFRESH, { target: id }));
  const offers = precautions(table, aiming);
  const guarded = actions.some((action) => action.target === "all") ? targets : [struck];
  function pass() {
    move((_, now, entered) => {
      passTurn(now);
      Object.assign(entered, AFRESH);
    });
  }
  const title = roundTitle(fight, t("gm_turn", { n: fight.gmTurn, total: Math.max(turns, fight.gmTurn) }));
  return (
    <Panel title={title} arrival={`${fight.round} ${fight.gmTurn}`} class="kind-encounters">
      <Row class="adding">
        <Select
          label={t("target")}
          options={targets.map(({ id, who }) => ({ id: String(id), name: nameFor(who) }))}
          value={String(target.id)}
          onChoose={(id) => aimAt(Number(id))}
        />
        <Button repeats onPress={() => aimAt(anyOf(targets).id)}>
          {t("at_random")}
        </Button>
      </Row>
      {protectorsOf(table, target, goal).map(({ owner, power }) => {
        const isChosen = owner.id === protector?.owner.id;
        const toggle = () => save.enter((next) => Object.assign(next, { protector: isChosen ? "nobody" : owner.id }));
        return (
          <Tick key={owner.id} checked={isChosen} onToggle={toggle} about={power.name}>
            {t("takes_hit", { name: nameFor(owner.who) })}
          </Tick>
        );
      })}
      <EffectsAtWork effects={guardsOf(table, guarded, goal)} member={struck} />
      {offers.length > 0 && (
        <More title={t("could_use", { n: offers.length })}>
          <Offers offers={offers} concerned={struck} />
        </More>
      )}
      {actions.map((action, at) => (
        <ActionRow key={first + at} fight={fight} action={action} aiming={aiming} />
      ))}
      <Row class="ending-turn">
        <Button onPress={pass}>{t("pass")}</Button>
      </Row>
    </Panel>
  );
}

function ActionRow({ fight, action, aiming }: { fight: Fight; action: Action; aiming: Aiming }) {
  const { table, draft, goal, move } = useFight(fight);
  const said = saidOf(action, draft);
  const cost = defenceCost(table, blowOf(action, aiming), goal);
  const [refusal, left] = [whyNotTaken(fight, action), usesLeftOf(fight, action)];
  const take = (isDefended: boolean) => () =>
    move((next, now, entered) => {
      if (standing(next).length) takeAction(next, now, action, aimingIn(next, entered, goal), { isDefended, said });
      // What has been said is kept for an action that is not yet settled.
      Object.assign(entered, AFRESH, now.agenda?.[0]?.does === "decide" && { said: { [action.namesake]: said } });
    });
  const notes = present([
    left !== null && t("uses_left", { n: left }),
    cost !== action.cost && t("defence_costs", { n: cost }),
    refusal ?? (fight.pool < cost && t("not_enough", { what: t("advantage_pool") })),
  ]);
  return (
    <div class="move" role="group" aria-label={action.name}>
      <p class="row action">
        <b class="number">{action.cost}</b>
        <b>{action.name}</b> <span class="effect">{action.line || t("story_only")}</span> {action.text}{" "}
        <small class="reason">{notes.join(" ")}</small>
      </p>
      {!refusal && <Saying action={action} attacked={attackedBy(table, blowOf(action, aiming))} />}
      <Row>
        <Button refused={Boolean(refusal) || isSaidWrongly(action, said)} onPress={take(false)}>
          {t("take")}
        </Button>
        <Button refused={Boolean(refusal) || fight.pool < cost} onPress={take(true)}>
          {t("defend")}
        </Button>
      </Row>
    </div>
  );
}
