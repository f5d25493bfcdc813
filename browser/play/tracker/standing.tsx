// The encounter as it stands: its Goals, its phase and the pools.

import { present, upTo } from "../../shared/lists";
import { FIGHT_DICE } from "../dice/listed";
import { FIGHTS } from "../game/game";
import { called, listed, t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button, Stepper, Tick } from "../parts/controls";
import { Fact, Link, More, Panel, Row } from "../parts/layout";
import { changePool, changeProgress } from "../rules/changes";
import { finishFight } from "../rules/journey";
import { restartFight } from "../rules/rounds";
import { encounterOf, type Fight, stageOf, type Table } from "../rules/table";
import { type Draft, NO_DRAFT } from "../store/drafts";

const MOST_IN_A_POOL = 999;

function placeIn({ round, gmTurn, agenda = [] }: Fight): string {
  return JSON.stringify([round, gmTurn, agenda]);
}

/** A move is dropped if another tab has just taken the fight further. */
export function useFight(fight: Fight) {
  const atTable = useTable();
  const move = (play: (table: Table, fight: Fight, draft: Draft) => void) =>
    atTable.play((table, draft) => {
      if (table.fight && placeIn(table.fight) === placeIn(fight)) play(table, table.fight, draft);
    });
  return { ...atTable, move };
}

export function Standing({ fight }: { fight: Fight }) {
  const { save, table, goal, move } = useFight(fight);
  const [encounter, stage] = [encounterOf(fight), stageOf(table, fight)];
  const numbers = present([
    `${t("turns")} ${stage.turns}`,
    FIGHTS.gmPays && `${t("side_dice", { side: FIGHT_DICE.sides[1] })} ${Math.min(stage.challenge, FIGHT_DICE.most)}`,
    encounter.stagesBySize[table.party.length] && t("sized_for", { n: table.party.length }),
  ]);
  const afresh = (play: (next: Table, now: Fight) => void) => () =>
    move((next, now, draft) => {
      play(next, now);
      Object.assign(draft, NO_DRAFT);
    });
  return (
    <Panel title={encounter.name} class="standing kind-encounters">
      <p class="hint">
        {numbers.join(" · ")}. {stage.circumstances}
      </p>
      {stage.name && (
        <p class="rules-line">
          <b>{stage.name}</b> {stage.text}
        </p>
      )}
      <div role="radiogroup" aria-label={t("goal")} class="goals">
        {encounter.goals.map(({ name, text, facets }) => (
          <Tick
            key={name}
            oneOf="goal"
            checked={name === goal}
            onToggle={() => save.enter((draft) => Object.assign(draft, { goal: name }))}
            about={
              <>
                {text} {facets.length > 0 && <b>{t("goal_facets", { names: listed(facets.map(called), "or") })}</b>}
                <span class="boxes" role="img" aria-label={`${fight.progress[name] ?? 0}/${FIGHTS.advances}`}>
                  {upTo(FIGHTS.advances).map((at) => (
                    <i key={at} class={at < (fight.progress[name] ?? 0) ? "marked" : undefined} />
                  ))}
                </span>
              </>
            }
          >
            <b>{`${called(name)} (${stage.difficulty[name]})`}</b>
          </Tick>
        ))}
      </div>
      <More title={t("set_by_hand")}>
        <div class="column">
          {present(["pool", FIGHTS.gmPays && "challenge"] as const).map((pool) => (
            <Stepper
              key={pool}
              label={t(pool === "pool" ? "advantage_pool" : "challenge_pool")}
              value={fight[pool]}
              most={MOST_IN_A_POOL}
              onStep={(by) => move((_, next) => changePool(next, pool, by))}
            />
          ))}
          {encounter.goals.map(({ name }) => (
            <Stepper
              key={name}
              label={`${called(name)} (${stage.difficulty[name]})`}
              value={fight.progress[name] ?? 0}
              most={FIGHTS.advances}
              onStep={(by) => move((next, now) => changeProgress(next, now, name, by))}
            />
          ))}
        </div>
        <p>
          <Link to={encounter} /> {encounter.text}
        </p>
        <Fact label={t("spell_pieces")}>{encounter.spellPieces.join(", ")}</Fact>
        <Row>
          <Button onPress={afresh(restartFight)}>{t("start_over")}</Button>
          <Button onPress={afresh(finishFight)}>{t("break_off")}</Button>
        </Row>
      </More>
    </Panel>
  );
}
