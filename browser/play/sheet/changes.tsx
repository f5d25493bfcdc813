// What a new version of the game has done to this character.

import { GAME } from "../game/game";
import { t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button } from "../parts/controls";
import { Lines, Panel } from "../parts/layout";
import type { Member } from "../rules/table";
import type { TableSave } from "../store/saves";
import { goneFrom } from "../versions/gone";

export function News({ save }: { save: TableSave }) {
  const { news } = save.read();
  if (!news) return null;
  const isNewVersion = news.since && news.since !== GAME.version;
  const title = isNewVersion ? t("news_since", { version: news.since }) : t("news_title");
  return (
    <Panel title={title} arrival="news" class="news on-screen">
      <Lines lines={news.lines} />
      <Button onPress={() => save.write({ ...save.read(), news: undefined })}>{t("news_read")}</Button>
    </Panel>
  );
}

export function GoneThings({ member }: { member: Member }) {
  const { edit } = useMember(member);
  const things = goneFrom(member.who);
  if (!things.length) return null;
  return (
    <Panel title={t("gone_title")} class="gone-things">
      <p class="hint on-screen">{t("gone_hint")}</p>
      {things.map(({ name, what, value, drop }, at) => (
        <div key={at} class="beside">
          <p>
            <b>{name}</b> <small>{what}</small> <span>{value}</span>
          </p>
          <Button label={t("remove_one", { name })} onPress={() => edit(name, drop)}>
            ×
          </Button>
        </div>
      ))}
    </Panel>
  );
}
