// The flower on the live sheet: pick a triad, roll, give the dice out; or edit a hex.

/** @typedef {(edit: (who: Character) => unknown) => void} Edit */

/** The roll in hand. `dice[n]` goes to the hex `picked[n]`, and `names[n]` to an affliction that it causes. */
const inHand = {
  picked: /** @type {number[]} */ ([]),
  dice: /** @type {number[]} */ ([]),
  names: ["", "", ""],
  wrong: false,
  editing: -1,
  told: "",
};

/** @param {Partial<typeof inHand>} values */
function clearHand(values = {}) {
  Object.assign(inHand, { picked: [], dice: [], names: ["", "", ""], wrong: false, editing: -1, told: "" }, values);
}

/** @param {Hex[]} hexes @param {(at: number) => {pressed: boolean, open: boolean}} stateOf @param {(at: number) => void} press */
function flowerButtons(hexes, stateOf, press) {
  const buttons = hexes.map((hex, at) => {
    const { pressed, open } = stateOf(at);
    const [marked, all] = hex.holds === "item" ? [hex.dots, FLOWER.dots] : [hex.step, hex.steps.length];
    const name = hex.name || (hex.holds === "empty" ? "" : t(hex.holds));
    const about = hex.holds === "empty" ? t("empty_hex") : `${name}, ${t(hex.holds)}${all ? `, ${marked}/${all}` : ""}`;
    const marks = el("small", {}, "●".repeat(marked) + "○".repeat(Math.max(0, all - marked)));
    const attributes = {
      class: `kind-${hex.holds}s`,
      disabled: !open,
      "aria-pressed": String(pressed),
      "aria-label": `${at + 1}: ${about}`,
    };
    return button([el("span", {}, name), marks], () => press(at), attributes);
  });
  return el(
    "div",
    { class: "live-flower", style: `--across:${Math.max(...FLOWER.rows)}` },
    FLOWER.rows.map((length) => el("div", {}, buttons.splice(0, length))),
  );
}

/** @param {Character} who @param {Edit} edit @param {() => void} redraw */
function flowerEditor(who, edit, redraw) {
  const at = Math.max(0, inHand.editing);
  const hex = who.flower[at];
  const skills = today(who).skills;
  const holdable = [
    EMPTY_HEX,
    ...everyHex().filter((one) => one.holds !== "skill" || skills.includes(one.id)),
    { ...EMPTY_HEX, holds: "affliction" },
  ];
  const keyOf = (/** @type {Hex} */ one) => `${one.holds}/${one.id}/${one.step}`;
  const options = holdable.map((one) => [keyOf(one), one === EMPTY_HEX ? "—" : `${t(one.holds)}: ${one.name || "…"}`]);
  const put = (/** @type {Hex} */ next) => edit((changed) => changed.flower.splice(at, 1, next));
  const press = (/** @type {number} */ editing) => {
    clearHand({ editing });
    redraw();
  };
  return [
    flowerButtons(who.flower, (other) => ({ pressed: other === at, open: true }), press),
    row(
      choice(t("hex_number", { n: at + 1 }), options, keyOf(hex), (key) =>
        put(holdable.find((one) => keyOf(one) === key) ?? EMPTY_HEX),
      ),
      hex.holds === "item" && stepper(t("dots"), hex.dots, 0, FLOWER.dots, (dots) => put({ ...hex, dots })),
      hex.holds === "affliction" && !hex.id && textField(t("affliction"), hex.name, (name) => put({ ...hex, name })),
    ),
  ];
}

/** @param {Character} who @param {Edit} edit @param {() => void} redraw */
function givingDice(who, edit, redraw) {
  const { picked, dice, names } = inHand;
  const gifts = picked.map((at, place) => {
    const [after, change] = giveDie(who.flower[at], dice[place], FLOWER);
    const thing = who.flower[at].name || `${t("empty_hex")} (${at + 1})`;
    return { at, after, change, thing, words: t(`gift_${change}`, { thing, step: after.name }) };
  });
  const lines = gifts.map(({ change, thing, words }, place) => {
    const swap = (/** @type {string} */ face) => {
      const other = dice.indexOf(Number(face));
      [dice[place], dice[other]] = [dice[other], dice[place]];
      redraw();
    };
    const faces = [...new Set(dice)].sort().map((face) => [String(face), String(face)]);
    const naming = textField(t("affliction"), names[place], (name) => names.splice(place, 1, name), {
      list: "known.afflictions",
    });
    return row(
      choice(t("die_for", { name: thing }), faces, String(dice[place]), swap),
      el("span", {}, words),
      change === "afflicted" && naming,
    );
  });
  const apply = () => {
    edit((next) => {
      for (const [place, { at, after, change }] of gifts.entries()) {
        const known = findEntry("afflictions", names[place]);
        next.flower[at] =
          change === "afflicted" ? { ...after, id: known?.id ?? "", name: known?.name ?? names[place] } : after;
      }
    });
    clearHand({ told: `${t(resonanceResult(dice, FLOWER))}. ${gifts.map((gift) => gift.words).join(" ")}` });
  };
  return [
    el(
      "p",
      { class: "verdict thrown" },
      dice.toSorted().map((face) => el("span", { class: "die" }, face)),
      t(resonanceResult(dice, FLOWER)),
    ),
    ...lines,
    el(
      "datalist",
      { id: "known.afflictions" },
      GAME.entries.afflictions.map(({ name }) => el("option", { value: name })),
    ),
    button(t("apply"), apply, { class: "main" }),
  ];
}

/** @param {Character} who @param {Edit} edit @param {() => void} redraw */
function flowerRoller(who, edit, redraw) {
  const { picked, dice } = inHand;
  const legal = legalTriads(who.flower, FLOWER.triads);
  const open = legal.filter((triad) => picked.every((at) => triad.includes(at))).flat();
  /** @param {Partial<typeof inHand>} values */
  const hold = (values) => {
    clearHand({ picked, ...values });
    redraw();
  };
  const press = (/** @type {number} */ at) =>
    hold({ picked: picked.includes(at) ? picked.filter((other) => other !== at) : [...picked, at] });
  const typed = (/** @type {string} */ text) =>
    hold(facesIn(text)?.length === 3 ? { dice: facesIn(text) ?? [] } : { wrong: true });
  const rolling = row(
    button(t("roll"), () => hold({ dice: throwDice(3) }), { class: "main" }),
    textField(t("type_dice"), "", typed, { inputmode: "numeric" }),
    inHand.wrong && el("p", { class: "notice" }, t("three_dice")),
  );
  return [
    flowerButtons(who.flower, (at) => ({ pressed: picked.includes(at), open: open.includes(at) }), press),
    inHand.told && el("p", { class: "verdict" }, inHand.told),
    ...(dice.length
      ? givingDice(who, edit, redraw)
      : [picked.length === 3 ? rolling : el("p", {}, t(legal.length ? "pick_three" : "spent"))]),
  ];
}
