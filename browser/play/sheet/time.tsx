// Rest, and the end of an arc or a Season.

import { useRef } from "preact/hooks";
import { present } from "../../shared/lists";
import type { Character, Milestone } from "../game/data";
import { GAME, HAS, RULES } from "../game/game";
import { called, listed, t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button, NO_OPTION, Select, TextField } from "../parts/controls";
import { Lines, Panel, Row } from "../parts/layout";
import { abilitiesOffered, filledIn, nameFor, today } from "../rules/character";
import { seasonSoFar, stepFaults } from "../rules/legality";
import { endArc, leaveEncounter, restANight } from "../rules/resting";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
import { shownName } from "../versions/gone";
import { Picks, Words } from "./picking";

type Props = { member: Member };

function described(step: Milestone): string {
  const gains = present([
    ...(step.raise ?? []).map((facet) => `${called(facet)} +1`),
    step.skill && shownName("skills", step.skill),
    step.ability && shownName("abilities", step.ability),
  ]);
  const title = `${t(step.finale ? "finale" : "arc")}: ${step.finale || step.arc}`;
  return gains.length ? `${title} (${listed(gains)})` : title;
}

export function Time({ member }: Props) {
  const { save, draft, change, edit } = useMember(member);
  const { who } = member;
  const name = nameFor(who);
  const pass = (line: string, passing: (next: Member) => void) => () =>
    change((next) => {
      tell(line);
      passing(next);
    });
  const begin = (isFinale: boolean) => () =>
    save.enter((next) => Object.assign(next, { milestone: { isFinale, title: "" } }));
  // The form of a finale is far longer than this panel, so the page must come back here when that closes.
  const hasAdvanced = useRef(false);
  hasAdvanced.current ||= Boolean(draft.milestone);
  if (draft.milestone) return <Advancing member={member} />;
  return (
    <Panel
      title={t("time_passes")}
      arrival={hasAdvanced.current ? "back" : undefined}
      class={who.history.length ? "" : "on-screen"}
    >
      <Row>
        {RULES.encounters && (
          <Button onPress={pass(t("log_new_encounter"), leaveEncounter)}>{t("new_encounter")}</Button>
        )}
        {(RULES.magic > 0 || RULES.restHealth > 0) && (
          <Button onPress={pass(t("log_rests", { name }), restANight)}>{t("scene_rest")}</Button>
        )}
        <Button onPress={RULES.hasSeasons ? begin(false) : pass(t("log_new_arc"), (next) => endArc(next, null))}>
          {t("end_arc")}
        </Button>
        {RULES.hasSeasons && (
          <Button refused={RULES.growsByArc && !seasonSoFar(who).length && t("fault_no_arc")} onPress={begin(true)}>
            {t("end_season")}
          </Button>
        )}
      </Row>
      {who.history.length > 0 && (
        <>
          <Lines lines={who.history.map(described)} />
          <Button onPress={() => edit(described(who.history[who.history.length - 1]), (next) => next.history.pop())}>
            {t("remove_last")}
          </Button>
        </>
      )}
    </Panel>
  );
}

function Advancing({ member }: Props) {
  const { save, draft, change } = useMember(member);
  const { isFinale = false, title = "", ...gains } = draft.milestone ?? {};
  const { who } = member;
  const now = today(who);
  const set = (values: Milestone & { title?: string }) =>
    save.enter((next) => Object.assign(next.milestone ?? {}, values));
  const usualTitle = isFinale
    ? t("season_number", { n: now.season })
    : `${t("arc")} ${who.history.filter(({ arc }) => arc).length + 1}`;
  const step = asMilestone(gains, isFinale, title.trim() || usualTitle);
  const faults = stepFaults({ ...who, history: [...who.history, step] }, who.history.length);

  function finish() {
    change((next, _, entered) => {
      tell(`${described(step)}.`);
      endArc(next, step);
      entered.milestone = null;
    });
  }

  return (
    <Panel title={t(isFinale ? "end_season" : "end_arc")} arrival="advancing" class="on-screen">
      <p class="hint">{t(isFinale ? "finale_hint" : "arc_hint")}</p>
      <TextField long label={t("its_title")} value={title} onType={(typed) => set({ title: typed })} />
      {isFinale ? (
        <FinaleGains who={who} step={step} set={set} />
      ) : (
        RULES.growsByArc && <ArcGains who={who} step={step} set={set} />
      )}
      {HAS.lesson && (
        <TextField
          long
          label={t("new_lesson")}
          value={(gains as Milestone).lesson ?? ""}
          onType={(lesson) => set({ lesson })}
        />
      )}
      {HAS.key > 0 && (
        <Words
          label={t("key")}
          words={(gains as Milestone).key ?? now.key}
          count={HAS.key}
          onType={(key) => set({ key })}
        />
      )}
      <Row>
        <Button class="main" refused={faults.join(" ")} onPress={finish}>
          {t("apply")}
        </Button>
        <Button onPress={() => save.enter((next) => Object.assign(next, { milestone: null }))}>{t("cancel")}</Button>
      </Row>
    </Panel>
  );
}

function asMilestone(gains: Milestone, isFinale: boolean, title: string): Milestone {
  return { [isFinale ? "finale" : "arc"]: title, ...gains, lesson: gains.lesson?.trim(), key: filledIn(gains.key) };
}

interface GainsProps {
  who: Character;
  step: Milestone;
  set: (values: Milestone) => void;
}

function ArcGains({ who, step, set }: GainsProps) {
  const now = today(who);
  const facets = RULES.facets.names.map((id) => ({ id, name: `${called(id)} ${now.facets[id]}` }));
  const skills = GAME.entries.skills.filter(({ id }) => !now.skills.includes(id));
  const hasHadSpotlight = seasonSoFar(who).some(({ raise }) => raise?.length);
  return (
    <>
      {facets.length > 0 && <p class="hint">{t(hasHadSpotlight ? "fault_spotlight" : "spotlight_hint")}</p>}
      {facets.length > 0 && !hasHadSpotlight && (
        <Picks
          label={t("facets")}
          offered={facets}
          chosen={step.raise ?? []}
          most={2}
          onPick={(raise) => set({ raise })}
        />
      )}
      {HAS.skills > 0 && skills.length > 0 && (
        <Row>
          <Select
            label={t("new_skill")}
            options={[NO_OPTION, ...skills]}
            value={step.skill ?? ""}
            onChoose={(skill) => set({ skill: skill || null })}
          />
        </Row>
      )}
    </>
  );
}

function FinaleGains({ who, step, set }: GainsProps) {
  const now = today(who);
  const offered = abilitiesOffered(who, now.season + 1).filter(({ id }) => !now.abilities.includes(id));
  return (
    <Picks
      label={t("abilities")}
      offered={offered}
      chosen={present([step.ability])}
      most={1}
      onPick={([ability]) => set({ ability })}
    />
  );
}
