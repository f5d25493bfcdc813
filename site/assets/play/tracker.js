(() => {
  const { advances, maxParty, partySide, gmSide } = RULES.encounters;
  /** @typedef {{fight: Fight | null}} State */
  // What is being entered is not worth an undo.
  const entering = { successes: 0, gmPoints: 0, target: 0 };

  /** @param {(fight: Fight) => unknown} edit */
  const change = (edit) => store.change((state) => state.fight && edit(state.fight));

  /** @param {Partial<typeof entering>} values */
  function enter(values) {
    Object.assign(entering, values);
    store.redraw();
  }

  /** @param {(fight: Fight) => unknown} edit */
  function withRoll(edit) {
    change((fight) => {
      edit(fight);
      fight.challenge += entering.gmPoints;
    });
    Object.assign(entering, { successes: 0, gmPoints: 0 });
  }

  /** @param {Fight} fight @param {Encounter} encounter */
  function playersTurn(fight, encounter) {
    const contribute = () => withRoll((next) => Object.assign(next, { pool: next.pool + entering.successes }));
    return panel(
      fight.round ? `${t("round")} ${fight.round}: ${t("players_turn")}` : t("opening"),
      row(
        stepper(t(partySide), entering.successes, 0, 99, (successes) => enter({ successes })),
        GM_PAYS && stepper(t(gmSide), entering.gmPoints, 0, 99, (gmPoints) => enter({ gmPoints })),
      ),
      row(
        button(t("contribute"), contribute),
        Object.entries(fight.round ? encounter.goals : {}).map(([goal, { difficulty }]) =>
          button(
            t("advance_goal", { name: GAME.names[goal] }),
            () => withRoll((next) => advanceGoal(next, goal, difficulty, entering.successes)),
            {
              disabled: entering.successes + fight.pool < difficulty,
            },
          ),
        ),
      ),
      button(t(fight.round ? "end_turn" : "begin"), () => change((next) => endPlayersTurn(next, encounter)), {
        class: "main",
      }),
    );
  }

  /** @param {Fight} fight @param {Encounter} encounter */
  function gmTurn(fight, encounter) {
    const standing = [...fight.party.keys()].filter((at) => stands(fight.party[at]));
    const target = standing.includes(entering.target) ? entering.target : standing[0];
    const actions = encounter.actions.map((action) => {
      const unpaid = GM_PAYS && fight.challenge < action.cost;
      const act = (/** @type {boolean} */ defended) => () => change((next) => gmActs(next, action, target, defended));
      return el(
        "div",
        { class: "move", role: "group", "aria-label": action.name },
        el(
          "p",
          { class: "row action" },
          el("b", { class: "number" }, action.cost),
          el("b", {}, action.name),
          " ",
          action.line,
        ),
        row(
          button(t("take"), act(false), { disabled: unpaid }),
          button(t("defend"), act(true), { disabled: unpaid || fight.pool < action.cost }),
        ),
      );
    });
    const targets = standing.map((at) => [String(at), fight.party[at].name]);
    return panel(
      `${t("round")} ${fight.round}: ${t("gm_turn", { n: Math.max(1, encounter.turns - fight.turns + 1), total: encounter.turns })}`,
      row(choice(t("target"), targets, String(target), (at) => enter({ target: Number(at) }))),
      actions,
      button(t("pass"), () => change((next) => gmActs(next, null, 0, false))),
    );
  }

  /** @param {Fight} fight @param {Encounter} encounter */
  function tracks(fight, encounter) {
    return panel(
      encounter.name,
      row(
        stepper(t("advantage_pool"), fight.pool, 0, 999, (pool) => change((next) => Object.assign(next, { pool }))),
        GM_PAYS &&
          stepper(t("challenge_pool"), fight.challenge, 0, 999, (challenge) =>
            change((next) => Object.assign(next, { challenge })),
          ),
      ),
      Object.entries(encounter.goals).map(([goal, { difficulty }]) => {
        const done = fight.progress[goal] ?? 0;
        const boxes = Array.from({ length: advances }, (_, at) => el("i", { class: at < done && "marked" }));
        const set = (/** @type {number} */ value) => change((next) => Object.assign(next.progress, { [goal]: value }));
        return row(
          stepper(`${GAME.names[goal]} (${difficulty})`, done, 0, advances, set),
          el("span", { class: "boxes" }, boxes),
        );
      }),
      el(
        "a",
        { class: "link", href: encounter.url },
        `${t("turns")} ${encounter.turns}`,
        GM_PAYS && ` · ${t("challenge")} ${encounter.challenge}`,
      ),
    );
  }

  /** @param {Fight} fight */
  function party(fight) {
    const fighters = fight.party.map((fighter, at) => {
      const set = (/** @type {Partial<Fighter>} */ values) => change((next) => Object.assign(next.party[at], values));
      const blocked = fighter.blocked.map((facet) => GAME.names[facet]).join(", ");
      return el(
        "div",
        { class: "move controls", role: "group", "aria-label": fighter.name },
        textField(t("name"), fighter.name, (name) => set({ name: name || fighter.name })),
        RULES.health > 0 && stepper(t("health"), fighter.health, 0, RULES.health, (health) => set({ health })),
        RULES.magic > 0 && stepper(t("magic"), fighter.magic, 0, RULES.magic, (magic) => set({ magic })),
        !stands(fighter) && el("b", { class: "chip deadly" }, t("down")),
        blocked && button(`${t("blocked")}: ${blocked} ×`, () => set({ blocked: [] })),
      );
    });
    const resize = (/** @type {number} */ size) =>
      change((next) =>
        Object.assign(next, { party: Array.from({ length: size }, (_, at) => next.party[at] ?? newFighter(at)) }),
      );
    return panel(t("party"), fighters, row(stepper(t("characters"), fight.party.length, 1, maxParty, resize)));
  }

  /** @param {State} state */
  function draw({ fight }) {
    const printed = GAME.encounters.find(({ id }) => id === fight?.encounter);
    const encounter = printed && { ...printed, ...printed.sizes[fight?.party.length ?? 0] };
    /** @param {string} id @param {Fighter[]} [party] */
    const start = (id, party) => {
      const chosen = GAME.encounters.find((other) => other.id === id);
      store.change((state) => Object.assign(state, { fight: chosen ? newFight(chosen, party) : state.fight }));
    };
    const options = [["", "—"], ...GAME.encounters.map(({ id, name }) => [id, name])];
    const top = row(
      choice(t("encounter"), options, encounter?.id ?? "", (id) => start(id, fight?.party)),
      encounter && button(t("start_over"), () => start(encounter.id)),
      store.undoButton(),
    );
    if (!fight || !encounter) return [top];
    const goal = reachedGoal(fight);
    const ending = goal ? t("fight_won", { name: GAME.names[goal] }) : !fight.party.some(stands) && t("fight_lost");
    const now = ending ? el("p", { class: "verdict" }, ending) : (fight.turns ? gmTurn : playersTurn)(fight, encounter);
    return [top, el("div", { class: "halves" }, tracks(fight, encounter), now), party(fight)];
  }

  /** @type {Store<State>} */
  const store = new Store("tracker", /** @type {State} */ ({ fight: null }), draw);
  store.redraw();
})();
