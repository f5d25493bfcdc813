const MOST_UNDOS = 60;

/**
 * A tool's state: drawn after each change, kept in the browser, and undoable.
 * @template State
 */
class Store {
  /** @param {string} name @param {State} fresh @param {(state: State) => Child[]} draw */
  constructor(name, fresh, draw) {
    this.key = `hexwright.1.${GAME.title}.${name}`;
    /** @type {State[]} the present first */
    this.states = storage.read(this.key) ?? [fresh];
    this.draw = draw;
    this.kept = true;
    this.pressed = false;
    this.stale = false;
    // A field saves when it loses focus. Drawing just then would swallow the click that took the focus.
    addEventListener("pointerdown", () => {
      this.pressed = true;
    });
    for (const event of ["pointerup", "pointercancel"]) {
      addEventListener(event, () => {
        this.pressed = false;
        setTimeout(() => this.stale && this.redraw());
      });
    }
  }

  /** @param {(state: State) => unknown} edit changes a copy */
  change(edit) {
    const next = structuredClone(this.states[0]);
    edit(next);
    this.settle([next, ...this.states.slice(0, MOST_UNDOS)]);
  }

  /** @param {State[]} states */
  settle(states) {
    this.states = states;
    this.kept = storage.write(this.key, states);
    this.stale = true;
    // After the browser has moved the focus, so that Tab from a changed field lands where it should.
    if (!this.pressed) setTimeout(() => this.stale && this.redraw());
  }

  undoButton() {
    return button(t("undo"), () => this.settle(this.states.slice(1)), { disabled: this.states.length < 2 });
  }

  redraw() {
    this.stale = false;
    const tool = /** @type {HTMLElement} */ (document.querySelector(".tool"));
    const controls = () =>
      /** @type {HTMLElement[]} */ ([...tool.querySelectorAll("button, input, select, textarea, summary")]);
    const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const warning = !this.kept && el("p", { class: "notice" }, t("not_saved"));
    tool.replaceChildren(...el("div", {}, warning, this.draw(this.states[0])).childNodes);
    controls()[focused]?.focus({ preventScroll: true });
    const news = document.querySelector(".news");
    if (news) news.textContent = tool.querySelector(".verdict")?.textContent ?? "";
  }
}
