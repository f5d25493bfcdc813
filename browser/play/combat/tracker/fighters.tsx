// Everyone in the fight, in their order, with their tracks. Each opens for corrections.

import { useState } from "preact/hooks";
import { upTo } from "../../../shared/lists";
import { t } from "../../game/words";
import { Button, Chips, TextField } from "../../parts/controls";
import { Link, More, Panel, Row } from "../../parts/layout";
import { COMBAT } from "../data";
import { bringBack, correctTrack, takeOut } from "../rules/by-hand";
import { type Fight, type Fighter, isField, profileOf, resultOf } from "../rules/fight";
import { leaveFight } from "../rules/starting";
import { play, playInFight } from "../save";
import { RealDiceChoice } from "./real-dice";

export function Fighters({ fight, title }: { fight: Fight; title: string }) {
  const order = fight.order.length ? fight.order : upTo(fight.fighters.length);
  const current = resultOf(fight) ? null : fight.order[fight.turn.place];
  return (
    <Panel title={title} class="fighters">
      <ol>
        {order.map((at) => (
          <li key={at} class={fight.fighters[at].isFoe ? "foe" : undefined} aria-current={at === current || undefined}>
            <OneFighter fighter={fight.fighters[at]} at={at} />
          </li>
        ))}
      </ol>
      <p class="hint">{t("fight_tap_hint")}</p>
      <More title={t("fight_more")}>
        <RealDiceChoice />
        <Row>
          <Button onPress={() => play(leaveFight)}>{t("break_off")}</Button>
        </Row>
      </More>
    </Panel>
  );
}

function OneFighter({ fighter, at }: { fighter: Fighter; at: number }) {
  const [isOpen, setOpen] = useState(false);
  const { name, isFoe, isOut, initiative, tracks, full } = fighter;
  const [harmed] = COMBAT.rules.toll;
  const share = full[harmed] ? Math.min(1, (tracks[harmed] ?? 0) / full[harmed]) : 0;
  return (
    <details class={isOut ? "out" : undefined} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary style={{ "--share": share }}>
        <span class="who">
          <b>{name}</b>{" "}
          <small>
            {t(isFoe ? "fight_foe" : "fight_of_party")}
            {initiative !== null && ` · ${t("fight_initiative")} ${initiative}`}
          </small>
        </span>{" "}
        <span class="tracks">
          {isOut && <b class="is-out">{t("fight_out")} </b>}
          {COMBAT.rules.tracks.map((track, place) => (
            <Shown key={track.key} fighter={fighter} track={place} />
          ))}
        </span>
      </summary>
      {isOpen && <Correcting fighter={fighter} at={at} />}
    </details>
  );
}

/** A track that starts empty, such as poison, shows only while there is something in it. */
function Shown({ fighter, track }: { fighter: Fighter; track: number }) {
  const value = fighter.tracks[track];
  const hasFull = isField(fighter, track);
  if (value === null ? !hasFull : !value && !fighter.full[track]) return null;
  return (
    <span class={hasFull ? undefined : "state"}>
      <small>{COMBAT.rules.tracks[track].name}</small> <b>{value ?? "–"}</b>
      {hasFull && value !== null && <small>/{fighter.full[track]}</small>}{" "}
    </span>
  );
}

function Correcting({ fighter, at }: { fighter: Fighter; at: number }) {
  const { tracks, toll } = COMBAT.rules;
  // In the players' edition, a track that only hidden foes use has no name.
  const options = tracks.map(({ name }, place) => ({ id: String(place), name })).filter(({ name }) => name);
  const [track, setTrack] = useState(toll[0]);
  const [typed, setTyped] = useState("1");
  const digits = typed.normalize("NFKC").trim();
  const isNumber = /^\d{1,6}$/.test(digits);
  const button = (label: string, after: (before: number, amount: number) => number) => (
    <Button
      refused={!isNumber || fighter.tracks.includes(null)}
      repeats
      onPress={() =>
        playInFight((fight) => {
          const now = fight.fighters[at];
          correctTrack(fight, now, track, after(now.tracks[track] ?? 0, Number(digits)));
        })
      }
    >
      {label}
    </Button>
  );
  const toggle = () => playInFight((fight) => (fighter.isOut ? bringBack : takeOut)(fight, fight.fighters[at]));
  return (
    <div class="correcting" role="group" aria-label={fighter.name}>
      {options.length > 1 && (
        <Chips
          label={t("fight_track")}
          options={options}
          value={String(track)}
          onChoose={(id) => setTrack(Number(id))}
        />
      )}
      <Row class="adding">
        <TextField
          label={t("fight_amount", { what: tracks[track].name })}
          value={typed}
          numeric
          problem={digits !== "" && !isNumber && t("fight_not_amount")}
          onType={setTyped}
        />
        {button(t("fight_lose"), (before, amount) => before - amount)}
        {button(t("fight_gain"), (before, amount) => before + amount)}
        {button(t("fight_set"), (_, amount) => amount)}
      </Row>
      <Row>
        <Button onPress={toggle}>{t(fighter.isOut ? "fight_bring_back" : "fight_put_out")}</Button>
        <Link to={profileOf(fighter)} />
      </Row>
    </div>
  );
}
