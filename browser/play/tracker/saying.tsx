// What a GM with real dice may say of an action: what its dice came to, and which item it marks.

import type { Action } from "../game/data";
import { t } from "../game/words";
import { optionsFor } from "../member/which-things";
import { useTable } from "../parts/at-table";
import { Select, TextField } from "../parts/controls";
import { Row } from "../parts/layout";
import { nameFor, stands } from "../rules/character";
import { problemWith, rolledHarms, type Said } from "../rules/harm";
import type { Member } from "../rules/table";
import { itemsOf } from "../rules/tending";
import type { Draft } from "../store/drafts";

export function saidOf(action: Action, { said }: Draft): Said {
  return said?.[action.namesake] ?? {};
}

export function Saying({ action, attacked }: { action: Action; attacked: Member[] }) {
  const { save, draft } = useTable();
  const said = saidOf(action, draft);
  const say = (more: Said) =>
    save.enter((next) => Object.assign(next, { said: { ...next.said, [action.namesake]: { ...said, ...more } } }));
  const withAChoice = attacked.filter((member) => action.dots && stands(member.who) && itemsOf(member).length > 1);
  return (
    <Row class="saying">
      {rolledHarms(action).map(([harm, dice]) => (
        <TextField
          key={harm}
          label={t(`type_${harm}`, { what: dice.dice })}
          value={said[harm] ?? ""}
          numeric
          problem={problemWith(said[harm], dice)}
          onType={(typed) => say({ [harm]: typed })}
        />
      ))}
      {withAChoice.map((member) => (
        <Select
          key={member.id}
          label={t("item_hit", { name: nameFor(member.who) })}
          options={[{ id: "", name: t("at_random") }, ...optionsFor(member, itemsOf(member))]}
          value={said[member.id] ?? ""}
          onChoose={(key) => say({ [member.id]: key })}
        />
      ))}
    </Row>
  );
}
