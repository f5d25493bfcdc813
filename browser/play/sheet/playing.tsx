// The sheet in play.

import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { FACET_DICE } from "../dice/listed";
import { entryOf, GAME, type Kind, RULES } from "../game/game";
import { called, t } from "../game/words";
import { CAN_CARRY, Carried } from "../member/carried";
import { FlowerEditor } from "../member/flower-editor";
import { FlowerRoller } from "../member/flower-roller";
import { OWN_ROLLS } from "../member/own-roll";
import { Lasting, Powers, powersShown } from "../member/powers";
import { AssistTrack, KeyWords, Tracks } from "../member/tracks";
import { useMember } from "../parts/at-table";
import { Button, TextField, Tick } from "../parts/controls";
import { Fact, Link, Notice, Panel, Row } from "../parts/layout";
import { assistPool, filledIn, nameFor, stands, today } from "../rules/character";
import { HEXES } from "../rules/flower";
import { everyFault } from "../rules/legality";
import type { Member } from "../rules/table";
import { shownName } from "../versions/gone";
import { GoneThings } from "./changes";
import { DeclaredFields } from "./declared";
import { unfinished } from "./making";
import { OwnRolling } from "./own-rolling";
import { Rolling } from "./rolling";
import { Time } from "./time";

type Props = { member: Member };

export function Playing({ member }: Props) {
  const { save, edit } = useMember(member);
  const [faults, [firstLeft]] = [everyFault(member.who), unfinished(member)];
  const notes = String(member.who.rest.text ?? "");
  const ownRolling = OWN_ROLLS.length > 0 && <OwnRolling member={member} />;
  return (
    <>
      {faults.length > 0 && <Notice title={t("breaks_rules")} lines={faults} />}
      {firstLeft && (
        <Row class="toolbar">
          <span class="hint">{firstLeft.lines[0]}</span>
          <Button onPress={() => save.enter((draft) => Object.assign(draft, { step: firstLeft.at }))}>
            {t("finish_making")}
          </Button>
        </Row>
      )}
      <div class={RULES.makesCharacters ? "halves sheet" : "halves sheet own-sheet"}>
        <div>
          <Summary member={member} />
          {HEXES > 0 && <FlowerPanel member={member} />}
          {RULES.makesCharacters && ownRolling}
          {FACET_DICE.length > 0 && <Rolling member={member} />}
        </div>
        <div>
          {!RULES.makesCharacters && ownRolling}
          {powersShown(member).length > 0 && (
            <Panel title={t("abilities")}>
              <Row>
                <Lasting member={member} />
              </Row>
              <Powers member={member} />
            </Panel>
          )}
          <GoneThings member={member} />
          <Panel title={t("notes")} class="notes">
            {(CAN_CARRY || member.who.loose.length > 0) && <Carried member={member} />}
            {RULES.makesCharacters && GAME.fields.length > 0 && <DeclaredFields member={member} />}
            <TextField
              label={t("story")}
              value={notes}
              lines={4}
              onType={(text) => edit(t("story"), (who) => Object.assign(who.rest, { text }), "story")}
            />
            <p class="in-print">{notes}</p>
          </Panel>
          {RULES.makesCharacters && <Time member={member} />}
        </div>
      </div>
    </>
  );
}

function links(kind: Kind, ids: (string | null)[]) {
  return ids.flatMap((id, at) => {
    const entry = entryOf(kind, id);
    return id
      ? [
          <Fragment key={id}>
            {at > 0 && ", "}
            {entry ? <Link to={entry} /> : shownName(kind, id)}
          </Fragment>,
        ]
      : [];
  });
}

function Summary({ member }: Props) {
  const { who } = member;
  const [now, pool] = [today(who), assistPool(who)];
  const hasNews = Boolean(useMember(member).save.read().news); // they stand above, and must not be scrolled past
  return (
    <Panel title={nameFor(who)} arrival={hasNews ? undefined : "sheet"} class="summary">
      <p class="about">
        {links("classes", [who.class])} {RULES.hasSeasons && <span>{t("season_number", { n: now.season })}</span>}{" "}
        {who.player && <span>{who.player}</span>} {!stands(who) && <b class="chip deadly">{t("down")}</b>}
      </p>
      <dl class="facets">
        {Object.entries(now.facets).map(([facet, score]) => (
          <div key={facet}>
            <dt>{called(facet)}</dt>
            <dd>{score}</dd>
          </div>
        ))}
      </dl>
      <div class="column">
        <Tracks member={member} />
        <AssistTrack member={member} />
      </div>
      {pool && who.assist >= pool.track && <Fact label={t("consequence")}>{pool.consequence}</Fact>}
      <KeyWords member={member} />
      <Fact label={t("skills")}>{links("skills", now.skills)}</Fact>
      <Fact label={t("spell_pieces")}>{filledIn(who.spell_pieces).join(", ")}</Fact>
      {pool && <Fact label={pool.name}>{pool.spellPieces.join(", ")}</Fact>}
      <Fact label={t("signature_spell")}>{who.signature_spell}</Fact>
      <Fact label={t("lesson")}>{now.lesson}</Fact>
      {/* Without our rules, the declared fields are the sheet. */}
      {!RULES.makesCharacters && <DeclaredFields member={member} />}
    </Panel>
  );
}

function FlowerPanel({ member }: Props) {
  const [isEditing, setEditing] = useState(false);
  return (
    <Panel title={t("flower")} class="flower-panel">
      {isEditing ? <FlowerEditor member={member} /> : <FlowerRoller member={member} />}
      <Tick checked={isEditing} onToggle={() => setEditing(!isEditing)}>
        {t("edit_hexes")}
      </Tick>
    </Panel>
  );
}
