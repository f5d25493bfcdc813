import { FIGHTS } from "../game/game";
import { called, t } from "../game/words";
import { AtTable, useTable } from "../parts/at-table";
import { Bar, Log } from "../parts/past";
import { pausedCue } from "../rules/offers";
import { type Fight, isOver } from "../rules/table";
import { tracker } from "../store/saves";
import { Asked } from "./asked";
import { Ending } from "./ending";
import { GmTurn } from "./gm-turn";
import { Party } from "./party";
import { PlayersTurn } from "./players-turn";
import { Reacting } from "./reacting";
import { Scene } from "./scene";
import { Standing } from "./standing";
import { Starting } from "./starting";

export function TrackerTool() {
  const { fight, journey } = tracker.read().state;
  return (
    <AtTable.Provider value={{ save: tracker }}>
      <div class={fight || journey ? "halves tracker" : "halves"}>
        {!fight && !journey && <Party />}
        {fight && <Standing fight={fight} />}
        <div class="now">{fight ? <Turn fight={fight} /> : journey ? <Scene journey={journey} /> : <Starting />}</div>
        {(fight || journey) && <Party />}
      </div>
      <Asked />
      <Log save={tracker} />
      <Bar save={tracker}>{fight && <Score fight={fight} />}</Bar>
    </AtTable.Provider>
  );
}

function Turn({ fight }: { fight: Fight }) {
  const { table, goal } = useTable();
  const cue = pausedCue(table, goal);
  if (cue) return <Reacting fight={fight} cue={cue} />;
  if (isOver(table, fight)) return <Ending fight={fight} />;
  return fight.gmTurn ? <GmTurn fight={fight} /> : <PlayersTurn fight={fight} />;
}

function Score({ fight }: { fight: Fight }) {
  const { goal } = useTable();
  return (
    <p class="score">
      <span>
        {t("advantage_pool")} <b>{fight.pool}</b>
      </span>
      {FIGHTS.gmPays && (
        <span>
          {t("challenge_pool")} <b>{fight.challenge}</b>
        </span>
      )}
      <span>
        {called(goal)} <b>{`${fight.progress[goal] ?? 0}/${FIGHTS.advances}`}</b>
      </span>
    </p>
  );
}
