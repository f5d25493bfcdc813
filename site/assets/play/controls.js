// The buttons and fields that the tools are made of.

/** @param {Child | Child[]} label @param {() => unknown} onclick @param {Record<string, unknown>} attributes */
function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {Event} event */
function typedIn(event) {
  return /** @type {HTMLInputElement} */ (event.target).value.trim();
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} save @param {Record<string, unknown>} attributes */
function textField(label, value, save, attributes = {}) {
  const onchange = (/** @type {Event} */ event) => save(typedIn(event));
  return el("label", { class: "field" }, label, el("input", { value, maxlength: 200, onchange, ...attributes }));
}

/** @param {string} label @param {string[][]} options each a value and its words @param {string} value @param {(value: string) => unknown} save */
function choice(label, options, value, save) {
  const select = el("select", { "aria-label": label, onchange: (/** @type {Event} */ event) => save(typedIn(event)) });
  select.append(...options.map(([own, words]) => el("option", { value: own, selected: own === value }, words)));
  return el("label", { class: "field" }, label, select);
}

/** @param {Child | Child[]} label @param {boolean} checked @param {() => unknown} onchange */
function tick(label, checked, onchange, disabled = false) {
  return el(
    "label",
    { class: "tick" },
    el("input", { type: "checkbox", checked, disabled, onchange }),
    el("span", {}, label),
  );
}

/** @param {string} label @param {number} value @param {number} least @param {number} most @param {(value: number) => unknown} save */
function stepper(label, value, least, most, save) {
  return el(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    el("span", {}, label),
    button("−", () => save(value - 1), { disabled: value <= least, "aria-label": `${label} −1` }),
    el("b", {}, value),
    button("+", () => save(value + 1), { disabled: value >= most, "aria-label": `${label} +1` }),
  );
}

/** @param {string} title @param {(Child | Child[])[]} children */
function panel(title, ...children) {
  return el("section", { class: "panel", "aria-label": title }, el("h2", {}, title), ...children);
}

/** @param {(Child | Child[])[]} children */
function row(...children) {
  return el("div", { class: "controls" }, ...children);
}

/** @param {string[]} list @param {string} value */
function toggled(list, value) {
  return list.includes(value) ? list.filter((other) => other !== value) : [...list, value];
}

/** The faces in what was typed, or null if any is not one. @param {string} typed */
function facesIn(typed) {
  return /^[1-6\s,;]+$/.test(typed) ? [...typed.replace(/\D/g, "")].map(Number) : null;
}
