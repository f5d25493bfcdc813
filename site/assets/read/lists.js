// Filters and sorts a kind's list. Each row carries its values as data attributes.
for (const form of document.querySelectorAll("form.filters")) {
  const list = /** @type {HTMLElement} */ (document.querySelector(".listing"));
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  const update = () => {
    const asked = new FormData(/** @type {HTMLFormElement} */ (form));
    const [words, tag, sort] = ["words", "tag", "sort"].map((name) => String(asked.get(name) ?? ""));
    for (const row of rows) {
      row.hidden =
        !folded(row.textContent ?? "").includes(folded(words)) ||
        (tag !== "" && !JSON.parse(row.dataset.tags ?? "[]").includes(tag)) ||
        ["season", "rating"].some((name) => asked.get(name) && asked.get(name) !== row.dataset[name]);
    }
    const order = new Intl.Collator(document.documentElement.lang, { numeric: true });
    list.append(...rows.toSorted((one, other) => order.compare(one.dataset[sort] ?? "", other.dataset[sort] ?? "")));
    const count = form.querySelector("output");
    if (count) count.value = `${rows.filter((row) => !row.hidden).length} / ${rows.length}`;
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", update);
}
