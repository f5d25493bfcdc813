(() => {
  const MOST = 30;
  const box = /** @type {HTMLInputElement} */ (document.querySelector(".search input"));
  const list = /** @type {HTMLElement} */ (document.querySelector(".search [role=listbox]"));
  const status = /** @type {HTMLElement} */ (document.querySelector(".search [role=status]"));
  /** @type {{page: Indexed, title: string, text: string}[] | undefined} */
  let pages;
  let active = 0;

  /** @param {string} query */
  function matches(query) {
    const words = query.split(/\s+/);
    /** @param {string} title */
    const rank = (title) => [title === query, title.startsWith(query), title.includes(query), true].indexOf(true);
    return (pages ?? [])
      .filter(({ title, text }) => words.every((word) => title.includes(word) || text.includes(word)))
      .sort((one, other) => rank(one.title) - rank(other.title))
      .slice(0, MOST);
  }

  /** @param {number} at */
  function activate(at) {
    const options = [...list.children];
    active = (at + options.length) % options.length;
    for (const option of options) option.setAttribute("aria-selected", String(option === options[active]));
    options[active]?.scrollIntoView({ block: "nearest" });
    box.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  }

  /** @param {HTMLElement[]} options @param {string} message */
  function show(options, message = "") {
    list.replaceChildren(...options);
    list.hidden = !options.length;
    box.setAttribute("aria-expanded", String(!list.hidden));
    status.textContent = message;
    activate(0);
  }

  async function search() {
    const index = await siteIndex();
    pages ??= index.map((page) => ({ page, title: folded(page.title), text: folded(page.text) }));
    const query = folded(box.value.trim());
    const options = (query ? matches(query) : []).map(({ page, text }, at) => {
      const start = Math.max(0, text.indexOf(query.split(/\s+/)[0]) - 40);
      const excerpt = (start ? "…" : "") + page.text.slice(start, start + 120);
      const about = { role: "option", id: `found.${at}`, href: ROOT + page.url, tabindex: -1 };
      return el("a", about, el("b", {}, page.title), " ", el("i", {}, page.kind), el("span", {}, excerpt));
    });
    show(options, query && !options.length ? status.dataset.nothing : "");
  }

  box.addEventListener("input", search);
  box.addEventListener("focus", search);
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      activate(active + step);
    }
    if (event.key === "Enter") /** @type {HTMLElement | undefined} */ (list.children[active])?.click();
    if (event.key === "Escape") show([]);
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus until the click lands
  list.addEventListener("click", () => box.blur());
  box.addEventListener("blur", () => show([]));
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      box.focus();
    }
  });
})();
