// One member of the party.

import { present } from "../../shared/lists";
import { called, t } from "../game/words";
import { CAN_CARRY, Carried } from "../member/carried";
import { FlowerEditor } from "../member/flower-editor";
import { Lasting, Powers } from "../member/powers";
import { AssistTrack, KeyWords, Tracks } from "../member/tracks";
import { useMember } from "../parts/at-table";
import { Button, Stepper, TextField } from "../parts/controls";
import { ExportButton } from "../parts/exporting";
import { More, Row } from "../parts/layout";
import { nameFor, stands } from "../rules/character";
import { HEXES } from "../rules/flower";
import { penaltyLine } from "../rules/gm";
import { leave } from "../rules/party";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
import { ToSheet } from "./to-sheet";

const MOST_ACTIONS = 9;

export function MemberRow({ member }: { member: Member }) {
  const { table, change, edit } = useMember(member);
  const { who } = member;
  const name = nameFor(who);
  const feelings = [...who.flower, ...who.loose].filter(({ holds }) => holds === "emotion" || holds === "affliction");
  const set = (what: string, values: Partial<Member>) =>
    change((next) => {
      Object.assign(next, values);
      tell(t("log_edit", { name, what }));
    });
  const conditions = present([
    member.blocked.length && {
      words: `${t("blocked")}: ${member.blocked.map(called).join(", ")}`,
      lifted: { blocked: [] },
    },
    member.penalty && { words: penaltyLine(member.penalty), lifted: { penalty: 0 } },
    member.ongoing && { words: t("action_ongoing", { n: member.ongoing }), lifted: { ongoing: 0 } },
  ]);
  return (
    <div class="member" role="group" aria-label={name}>
      <h3>
        {name} {!stands(who) && <b class="chip deadly">{t("down")}</b>}
      </h3>
      <Row class="pair">
        <Tracks member={member} />
      </Row>
      <Row>
        {conditions.map(({ words, lifted }) => (
          <Button key={words} class="tag kind-encounters" onPress={() => set(words, lifted)}>
            {words} ×
          </Button>
        ))}
        <Lasting member={member} />
      </Row>
      {feelings.length > 0 && (
        <p class="feelings">
          {feelings.map((hex, at) => (
            <span key={at} class={`kind-${hex.holds}s`}>
              {hex.name || t(hex.holds)}
            </span>
          ))}
        </p>
      )}
      <More title={t("whole_sheet")}>
        <div class="column">
          <AssistTrack member={member} />
          {table.fight && (
            <Stepper
              label={t("actions_left")}
              value={member.actions}
              most={MOST_ACTIONS}
              onStep={(by) => set(t("actions_left"), { actions: member.actions + by })}
            />
          )}
        </div>
        <KeyWords member={member} />
        <Powers member={member} />
        {HEXES > 0 && <FlowerEditor member={member} />}
        {CAN_CARRY && <Carried member={member} />}
        <TextField
          long
          label={t("name")}
          value={who.name}
          onType={(typed) => edit(t("name"), (next) => Object.assign(next, { name: typed }), "name")}
        />
        <Row>
          <ToSheet member={member} />
          <ExportButton member={member} sheet={member.from.sheet} />
          <Button onPress={() => change((_, next) => leave(next, member.id))}>{t("leave_party")}</Button>
        </Row>
      </More>
    </div>
  );
}
