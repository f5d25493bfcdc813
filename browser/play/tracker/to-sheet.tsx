// The tracker plays with a copy of a character. This takes its wear back to the sheet, where it can be undone.

import { useState } from "preact/hooks";
import { t } from "../game/words";
import { Question } from "../parts/asking";
import { Button } from "../parts/controls";
import { nameFor } from "../rules/character";
import { belongingsOf, type Member } from "../rules/table";
import { tell } from "../rules/telling";
import { sheet } from "../store/saves";

function tracksOf({ who: { health, magic, assist, marked_keys } }: Member) {
  return { health, magic, assist, marked_keys };
}

function wearOf(member: Member): string {
  return JSON.stringify([tracksOf(member), belongingsOf(member), member.used, member.dots]);
}

export function ToSheet({ member }: { member: Member }) {
  const [isAsking, setAsking] = useState(false);
  const save = sheet(member.from.sheet ?? "");
  const [own] = save.read().state.party;
  if (!own) return null;

  function copy(withBelongings: boolean) {
    const { flower, loose, items } = member.who;
    save.change(({ party: [next] }) => {
      Object.assign(next.who, tracksOf(member), withBelongings && { flower, loose, items });
      Object.assign(next, { used: member.used }, withBelongings && { dots: member.dots });
      tell(t("log_from_tracker"));
    });
  }

  function copyOrAsk() {
    const [current] = save.read().state.party;
    const wouldLoseEdits = ![member.from.belongings, belongingsOf(member)].includes(belongingsOf(current));
    if (wouldLoseEdits) setAsking(true);
    else copy(true);
  }

  return (
    <>
      <Button refused={wearOf(own) === wearOf(member) && t("sheet_is_same")} onPress={copyOrAsk}>
        {t("update_sheet")}
      </Button>
      {isAsking && (
        <Question
          question={t("sheet_has_edits", { name: nameFor(own.who) })}
          lines={[]}
          onClose={() => setAsking(false)}
        >
          <Button onPress={() => copy(true)}>{t("sheet_replace_edits")}</Button>
          <Button class="main" onPress={() => copy(false)}>
            {t("sheet_keep_edits")}
          </Button>
        </Question>
      )}
    </>
  );
}
