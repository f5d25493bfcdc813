import { present } from "../../shared/lists";
import type { DeclaredField } from "../game/data";
import { GAME } from "../game/game";
import { t } from "../game/words";
import { useMember } from "../parts/at-table";
import { NO_OPTION, Select, TextField } from "../parts/controls";
import { Row } from "../parts/layout";
import { isValidFor, optionFor } from "../rules/declared";
import type { Member } from "../rules/table";

/** A list has a control for each value, and a blank one for the next. */
export function DeclaredFields({ member }: { member: Member }) {
  const { edit } = useMember(member);
  return (
    <Row class="words declared">
      {GAME.fields.flatMap((field) => {
        const values = [member.who.declared[field.key] ?? []].flat();
        const shown = field.list || !values.length ? [...values, ""] : values;
        return shown.map((value, at) => {
          function save(typed: string) {
            const kept = present(shown.with(at, typed));
            edit(
              field.label,
              (who) => Object.assign(who.declared, { [field.key]: field.list ? kept : (kept[0] ?? "") }),
              `${field.key} ${at}`,
            );
          }
          return <Value key={`${field.key} ${at}`} field={field} value={value} onChange={save} />;
        });
      })}
    </Row>
  );
}

function Value({ field, value, onChange }: { field: DeclaredField; value: string; onChange: (typed: string) => void }) {
  if (field.options) {
    const known = optionFor(field, value);
    const options = [NO_OPTION, ...field.options, ...(value && !known ? [{ id: value, name: value }] : [])];
    return <Select label={field.label} options={options} value={known?.id ?? value} onChoose={onChange} />;
  }
  const lines =
    field.type === "text" ? Math.min(6, value.split("\n").length + Math.floor(value.length / 45)) : undefined;
  const problem = !isValidFor(field, value) && t("import_bad_value", { name: field.label, value });
  return <TextField label={field.label} value={value} lines={lines} problem={problem} onType={onChange} />;
}
