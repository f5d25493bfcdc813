// The dice roller: a panel for each mechanic that has one.
(() => {
  /** @type {RollerState} */
  const fresh = Object.assign({ wrong: "", faces: {} }, ...ROLLER_PANELS.map((one) => one.fresh));

  /** @param {RollerState} state @returns {RollerControls} */
  const controlsFor = (state) => ({
    set: (values) => store.change((next) => Object.assign(next, values)),

    count: (name, label, most) =>
      stepper(label, Math.min(state[name], most), 1, most, (value) =>
        store.change((next) => {
          next[name] = value;
          delete next.faces[name];
        }),
      ),

    realDice(name, label, most) {
      const save = (/** @type {string} */ typed) =>
        store.change((next) => {
          const faces = facesIn(typed) ?? [];
          next.wrong = faces.length && faces.length <= most ? "" : name;
          if (!next.wrong) Object.assign(next, { [name]: faces.length, faces: { ...next.faces, [name]: faces } });
        });
      const field = textField(label, state.faces[name]?.join(" ") ?? "", save, { inputmode: "numeric" });
      return [field, state.wrong === name && el("p", { class: "notice" }, t("bad_dice", { n: most }))];
    },

    rollButton(names, most) {
      const roll = (/** @type {RollerState} */ next) => {
        next.wrong = "";
        for (const name of names) next.faces[name] = throwDice(Math.min(next[name] ?? fresh[name], most));
      };
      return button(t("roll"), () => store.change(roll), { class: "main" });
    },
  });

  /** @type {Store<RollerState>} */
  const store = new Store("roller", fresh, (saved) => {
    const state = { ...fresh, ...saved }; // the game may have had other dice when this was saved
    return ROLLER_PANELS.map((one) => one.draw(state, controlsFor(state)));
  });
  store.redraw();
})();
