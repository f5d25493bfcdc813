// The fields that kinds/characters.yaml declares. Their values are kept as typed, for the checker to read.

/**
 * @typedef {{key: string, label: string, type: string, list: boolean, min: number, max: number,
 *   options: {id: string, name: string}[] | null}} DeclaredField `options` are the choices, or a kind's entries.
 */

/** @param {DeclaredField} field @param {string} typed */
function optionFor(field, typed) {
  const word = folded(typed).replace(`${field.type}/`, "");
  const answer = field.type === "yes/no" ? String(["true", "yes", "on"].includes(word)) : word;
  return (
    field.options?.find(({ id }) => folded(id) === answer) ?? field.options?.find(({ name }) => folded(name) === answer)
  );
}

/** @param {DeclaredField} field @param {string} value @param {(value: string) => void} save */
function valueControl(field, value, save) {
  if (field.options) {
    const chosen = value && (optionFor(field, value)?.id ?? value);
    const options = field.options.map(({ id, name }) => [id, name]);
    if (chosen && !optionFor(field, value)) options.push([value, value]);
    return choice(field.label, [["", "—"], ...options], chosen, save);
  }
  if (field.type === "text") {
    const onchange = (/** @type {Event} */ event) => save(typedIn(event));
    const rows = Math.min(6, value.split("\n").length + Math.floor(value.length / 45));
    return el("label", { class: "field long" }, field.label, el("textarea", { rows, onchange }, value));
  }
  const onchange = (/** @type {Event} */ event) => {
    if (/** @type {HTMLInputElement} */ (event.target).reportValidity()) save(typedIn(event));
  };
  const step = field.type === "number" ? "any" : 1;
  const limits = { min: step === 1 ? Math.ceil(field.min) : field.min, max: field.max, step };
  return textField(field.label, value.replace(/^\+/, ""), save, { type: "number", ...limits, onchange });
}

/** A list has a control for each value, and a blank one for the next. @param {Character} who @param {Edit} edit */
function declaredControls(who, edit) {
  return GAME.fields.flatMap((field) => {
    const values = listOf(who.declared?.[field.key]).map(String);
    const shown = field.list || !values.length ? [...values, ""] : values;
    return shown.map((value, at) =>
      valueControl(field, value, (typed) => {
        const kept = shown.with(at, typed).filter(Boolean);
        edit((next) => {
          next.declared = { ...next.declared, [field.key]: field.list ? kept : (kept[0] ?? "") };
        });
      }),
    );
  });
}
