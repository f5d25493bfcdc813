// A character's Health, Magic, Assist Pool and Key.

import { HAS, RULES } from "../game/game";
import { t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Stepper, Tick } from "../parts/controls";
import { Row } from "../parts/layout";
import { changeAssist, changeTrack, type Track, toggleKeyWord } from "../rules/changes";
import { assistPool, isMarked, today } from "../rules/character";
import type { Member } from "../rules/table";

const TRACKS = (["health", "magic"] as Track[]).filter((track) => RULES[track]);

export function Tracks({ member }: { member: Member }) {
  const { change } = useMember(member);
  return TRACKS.map((track) => (
    <Stepper
      key={track}
      label={t(track)}
      value={member.who[track]}
      most={RULES[track]}
      onStep={(by) => change((next) => changeTrack(next, track, by))}
    >
      {t(track)} <small>/ {RULES[track]}</small>
    </Stepper>
  ));
}

export function AssistTrack({ member }: { member: Member }) {
  const { change } = useMember(member);
  const pool = assistPool(member.who);
  return pool?.track ? (
    <Stepper
      label={t("assist_pool")}
      value={member.who.assist}
      most={pool.track}
      onStep={(by) => change((next) => changeAssist(next, by))}
    >
      {t("assist_pool")} <small>/ {pool.track}</small>
    </Stepper>
  ) : null;
}

export function KeyWords({ member }: { member: Member }) {
  const { change } = useMember(member);
  const { key } = today(member.who);
  return HAS.key && key.length ? (
    <Row class="key-words">
      <b>{t("key")}</b>
      {key.map((word) => (
        <Tick
          key={word}
          checked={isMarked(member.who, word)}
          onToggle={() => change((next) => toggleKeyWord(next, word))}
        >
          {word}
        </Tick>
      ))}
    </Row>
  ) : null;
}
