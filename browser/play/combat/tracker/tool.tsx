// The tracker of a game with `combat`.

import { t } from "../../game/words";
import { Bar, Log } from "../../parts/past";
import { type Fight, resultOf } from "../rules/fight";
import { newsFor } from "../rules/versions";
import { save } from "../save";
import { Asked } from "./asked";
import { Ending } from "./ending";
import { Fighters } from "./fighters";
import { News } from "./news";
import { Starting } from "./starting";
import { Turn } from "./turn";

export function CombatTracker() {
  const { fight } = save.read().state;
  return (
    <div class="combat">
      {fight ? <InFight fight={fight} /> : <Starting />}
      <Asked />
      <Log save={save} />
      <Bar save={save} />
    </div>
  );
}

function InFight({ fight }: { fight: Fight }) {
  const news = newsFor(fight);
  if (news.length) return <News fight={fight} lines={news} />;
  return (
    <div class="halves">
      <div class="now">{resultOf(fight) ? <Ending fight={fight} /> : <Turn fight={fight} />}</div>
      <Fighters fight={fight} title={fight.round ? `${fight.name} · ${t("round")} ${fight.round}` : fight.name} />
    </div>
  );
}
